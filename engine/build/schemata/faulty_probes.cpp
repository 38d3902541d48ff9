#include "engine/build/schemata/faulty_probes.hpp"

#include "engine/support/text.hpp"

#include <algorithm>
#include <map>

namespace cmutate {
namespace {

using FailedLines = std::set<std::pair<std::size_t, std::uint32_t>>;

/// A rewritten file that some error names.
struct NamedFile {
  NamedFile(std::size_t file_index, const FilePlan& plan)
      : index(file_index), file(*plan.file), lines(file.source.text), probes(rewrite(plan).probes) {}

  /// The line's span, with its line break. Empty for a line that the file does not have.
  Span line(std::uint32_t number) const {
    if (number == 0 || number > lines.line_count()) return {};
    const auto size = static_cast<std::uint32_t>(file.source.text.size());
    return {lines.line_start(number), number < lines.line_count() ? lines.line_start(number + 1) : size};
  }

  std::size_t index;
  const AnalysedFile& file;
  LineIndex lines;
  std::vector<Probe> probes;
};

bool overlaps(Span one, Span other) {
  return one.begin < other.end && other.begin < one.end;
}

Span function_at(const NamedFile& named, std::uint32_t line) {
  const auto& functions = named.file.source.functions;
  const auto found = std::ranges::find_if(
      functions, [&](const Function& each) { return overlaps(each.whole, named.line(line)); });
  return found == functions.end() ? Span{} : found->whole;
}

/// How an error points to a probe, from the most to the least exact.
enum class Match { missing_symbol, column, switch_on_line, line, function, file };

/// `place` is the line of the location or, for `Match::function`, the function around that line.
bool matches(Match match, const Probe& probe, const NamedFile& named, Span place,
             const ErrorLocation& location, std::string_view symbol) {
  switch (match) {
  case Match::missing_symbol:
    return !symbol.empty() && probe.is_switch && (location.line == 0 || overlaps(probe.region, place)) &&
           contains(named.file.switches[probe.index].value().mutated, symbol);
  case Match::column:
    return overlaps({probe.region.begin, probe.region.begin + 1}, place) &&
           probe.first_column <= location.column && location.column <= probe.last_column;
  case Match::switch_on_line:
    return probe.is_switch && overlaps(probe.region, place);
  default:
    return match == Match::file || overlaps(probe.region, place);
  }
}

class FailedBuild {
public:
  FailedBuild(std::span<const FilePlan> plans, const FailedLines& failed_before)
      : plans_(plans), failed_before_(failed_before) {
    for (std::size_t index = 0; index < plans.size(); ++index)
      by_name_.emplace(plans[index].file->source.path.filename(), index);
  }

  void attribute(const CompilerError& error) {
    using enum Match;
    for (const Match match : {missing_symbol, column, switch_on_line, line, function, file})
      for (const ErrorLocation& location : error.locations)
        if (add_matching(match, location, error.missing_symbol)) return;
  }

  std::vector<FaultyProbe> faulty;
  FailedLines failed_lines;

private:
  bool add_matching(Match match, const ErrorLocation& location, std::string_view symbol) {
    const std::size_t before = faulty.size();
    for (const NamedFile* named : files_named(location.file)) {
      // A line that fails a second time has more than one faulty switch, or a misleading column.
      if (match == Match::column && failed_before_.contains({named->index, location.line})) continue;
      const Span place =
          match == Match::function ? function_at(*named, location.line) : named->line(location.line);
      for (const Probe& probe : named->probes) {
        if (!matches(match, probe, *named, place, location, symbol)) continue;
        faulty.emplace_back(named->index, probe);
        failed_lines.emplace(named->index, location.line);
      }
    }
    return faulty.size() > before;
  }

  /// The output does not say which folder a relative name starts from, so such a name matches by its end.
  std::vector<const NamedFile*> files_named(const std::string& name) {
    std::string ending = Path(name).lexically_normal();
    while (ending.starts_with("../")) ending.erase(0, 3);
    std::vector<const NamedFile*> found;
    const auto [first, last] = by_name_.equal_range(Path(name).filename());
    for (auto entry = first; entry != last; ++entry) {
      const std::size_t index = entry->second;
      const Path& path = plans_[index].file->source.path;
      std::error_code ignored;
      if (ending.starts_with('/') ? path == ending || fs::equivalent(path, name, ignored)
                                  : path.native().ends_with("/" + ending))
        found.push_back(&named_files_.try_emplace(index, index, plans_[index]).first->second);
    }
    return found;
  }

  std::span<const FilePlan> plans_;
  const FailedLines& failed_before_;
  std::multimap<std::string, std::size_t> by_name_;
  std::map<std::size_t, NamedFile> named_files_;
};

} // namespace

std::vector<FaultyProbe> FaultFinder::find(std::span<const FilePlan> plans,
                                           std::span<const CompilerError> errors) {
  FailedBuild build(plans, failed_lines_);
  for (const CompilerError& error : errors) build.attribute(error);
  failed_lines_.merge(build.failed_lines);
  return std::move(build.faulty);
}

} // namespace cmutate
