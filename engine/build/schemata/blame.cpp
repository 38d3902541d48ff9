#include "engine/build/schemata/blame.hpp"

#include "engine/support/text.hpp"

#include <algorithm>
#include <functional>
#include <map>

namespace cmutate {
namespace {

using FailedLines = std::set<std::pair<std::size_t, std::uint32_t>>;

/// A rewritten file that some error names.
struct Suspect {
  Suspect(std::size_t file_index, const FilePlan& plan)
      : index(file_index), file(*plan.file), lines(file.source.text), probes(rewrite(plan).probes) {}

  /// With its line break; empty for a line that the file does not have.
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

Span function_at(const Suspect& suspect, std::uint32_t line) {
  const auto& functions = suspect.file.source.functions;
  const auto found = std::ranges::find_if(
      functions, [&](const Function& each) { return overlaps(each.whole, suspect.line(line)); });
  return found == functions.end() ? Span{} : found->whole;
}

class Round {
public:
  Round(std::span<const FilePlan> plans, const FailedLines& failed_before)
      : plans_(plans), failed_before_(failed_before) {
    for (std::size_t index = 0; index < plans.size(); ++index)
      by_name_.emplace(plans[index].file->source.path.filename(), index);
  }

  void judge(const CompilerError& compiler_error) {
    const auto names_symbol = [&](const Suspect& suspect, const Mention& mention, const Probe& probe) {
      if (compiler_error.missing_symbol.empty() || !probe.is_switch) return false;
      const bool is_near = mention.line == 0 || overlaps(probe.region, suspect.line(mention.line));
      return is_near && suspect.file.switches[probe.index].value().mutated.find(
                            compiler_error.missing_symbol) != std::string::npos;
    };
    const auto is_at_column = [&](const Suspect& suspect, const Mention& mention, const Probe& probe) {
      return !failed_before_.contains({suspect.index, mention.line}) &&
             overlaps({probe.region.begin, probe.region.begin + 1}, suspect.line(mention.line)) &&
             probe.first_column <= mention.column && mention.column <= probe.last_column;
    };
    const auto is_on_line = [](const Suspect& suspect, const Mention& mention, const Probe& probe) {
      return overlaps(probe.region, suspect.line(mention.line));
    };
    const auto is_switch_on_line = [&](const Suspect& suspect, const Mention& mention, const Probe& probe) {
      return probe.is_switch && is_on_line(suspect, mention, probe);
    };
    Span function;
    const auto is_in_function = [&](const Suspect& suspect, const Mention& mention, const Probe& probe) {
      if (&probe == suspect.probes.data()) function = function_at(suspect, mention.line);
      return overlaps(probe.region, function);
    };
    const auto is_in_file = [](const Suspect&, const Mention&, const Probe&) { return true; };
    for (const Test& test : std::initializer_list<Test>{names_symbol, is_at_column, is_switch_on_line,
                                                        is_on_line, is_in_function, is_in_file})
      for (const Mention& mention : compiler_error.mentions)
        if (blame_those(mention, test)) return;
  }

  std::vector<Culprit> culprits;
  FailedLines failed_lines;

private:
  using Test = std::function<bool(const Suspect&, const Mention&, const Probe&)>;

  bool blame_those(const Mention& mention, const Test& test) {
    const std::size_t before = culprits.size();
    for (const Suspect* suspect : suspects_named(mention.file))
      for (const Probe& probe : suspect->probes) {
        if (!test(*suspect, mention, probe)) continue;
        culprits.emplace_back(suspect->index, probe);
        failed_lines.emplace(suspect->index, mention.line);
      }
    return culprits.size() > before;
  }

  /// A relative name is relative to a folder that the output does not tell, so it matches by its end.
  std::vector<const Suspect*> suspects_named(const std::string& name) {
    std::string ending = Path(name).lexically_normal();
    while (ending.starts_with("../")) ending.erase(0, 3);
    std::vector<const Suspect*> found;
    const auto [first, last] = by_name_.equal_range(Path(name).filename());
    for (auto entry = first; entry != last; ++entry) {
      const std::size_t index = entry->second;
      const Path& path = plans_[index].file->source.path;
      std::error_code ignored;
      if (ending.starts_with('/') ? path == ending || fs::equivalent(path, name, ignored)
                                  : path.native().ends_with("/" + ending))
        found.push_back(&suspects_.try_emplace(index, index, plans_[index]).first->second);
    }
    return found;
  }

  std::span<const FilePlan> plans_;
  const FailedLines& failed_before_;
  std::multimap<std::string, std::size_t> by_name_;
  std::map<std::size_t, Suspect> suspects_;
};

} // namespace

std::vector<Culprit> Blame::find(std::span<const FilePlan> plans,
                                 std::span<const CompilerError> compiler_errors) {
  Round round(plans, failed_lines_);
  for (const CompilerError& compiler_error : compiler_errors) round.judge(compiler_error);
  failed_lines_.merge(round.failed_lines);
  return std::move(round.culprits);
}

} // namespace cmutate
