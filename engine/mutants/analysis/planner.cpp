#include "engine/mutants/analysis/planner.hpp"

#include "engine/support/text.hpp"

#include <algorithm>
#include <queue>
#include <utility>

namespace cmutate {
namespace {

/// "-DNAME(x)=1" gives "NAME".
std::string macro_name(const std::string& define) {
  return define.substr(2, define.find_first_of("=(") - 2);
}

std::set<std::string> macro_names(const std::vector<ClangCommand>& commands) {
  std::set<std::string> names;
  for (const ClangCommand& command : commands)
    for (const auto* defines : {&command.defines, &command.flag_macros})
      for (const std::string& define : *defines) names.insert(macro_name(define));
  return names;
}

std::size_t bytes_of(const std::vector<const StoredSource*>& files) {
  std::size_t bytes = 0;
  for (const StoredSource* file : files) bytes += file->text.size();
  return bytes;
}

/// A header that breaks every unit is not tried with them all.
constexpr int most_failures = 3;

} // namespace

Planner::Planner(const std::vector<ClangCommand>& commands, SourceStore& store)
    : store_(store), graph_(store, macro_names(commands)) {
  for (const ClangCommand& command : commands) note_relevant_macros(command);
  for (const ClangCommand& command : commands)
    configurations_[configuration_key(command)].candidates.push_back(&command);
}

void Planner::note_relevant_macros(const ClangCommand& command) {
  std::vector<const StoredSource*> wanted = graph_.closure(graph_.roots(command), command, {});
  const StoredSource* source = wanted.front();
  std::erase_if(wanted, [](const StoredSource* file) { return !file->is_wanted; });
  for (const StoredSource* file : graph_.closure(wanted, command, {})) {
    const FileScan& scan = graph_.scan(*file);
    mentioned_.insert(scan.mentioned.begin(), scan.mentioned.end());
    if (file != source && file->is_wanted) tested_by_headers_.insert(scan.tested.begin(), scan.tested.end());
  }
}

std::string Planner::configuration_key(const ClangCommand& command) {
  std::vector<std::string> parts = {command.compilation->compiler.program,
                                    std::to_string(command.dialect.year)};
  parts.emplace_back(command.dialect.is_cxx ? "c++" : "c");
  std::ranges::copy_if(command.options, std::back_inserter(parts), [](const std::string& option) {
    return !option.starts_with("-std=") && to_lower(option) != "-fpic" && option != "-pthread" &&
           option != "-fexceptions";
  });
  for (const auto* defines : {&command.defines, &command.flag_macros})
    std::ranges::copy_if(*defines, std::back_inserter(parts),
                         [&](const std::string& define) { return mentioned_.contains(macro_name(define)); });
  // A source may set a header's options itself, as with `#define LIBRARY_IMPLEMENTATION`.
  std::ranges::copy_if(graph_.scan(store_.get(command.compilation->source)).defined,
                       std::back_inserter(parts),
                       [&](const std::string& name) { return tested_by_headers_.contains(name); });
  return join(parts, "\n");
}

std::vector<Unit> Planner::next_units() {
  std::vector<Unit> units;
  for (auto& [key, configuration] : configurations_) choose_units(configuration, units);
  std::ranges::sort(units, std::greater(), [](const Unit& unit) { return bytes_of(unit.expected); });
  return units;
}

/// A greedy cover: wanted sources first, then repeatedly the unit that has the most uncovered files for its
/// size.
void Planner::choose_units(Configuration& configuration, std::vector<Unit>& units) {
  const std::vector<const ClangCommand*> commands = std::exchange(configuration.candidates, {});
  std::vector<std::vector<const StoredSource*>> closures;
  const auto worth = [&](std::size_t index) {
    const auto is_new = [&](const StoredSource* file) {
      return file->is_wanted && !configuration.covered.contains(file);
    };
    // Every unit pays for the system's headers.
    constexpr double fixed_bytes = 200'000;
    if (is_new(closures[index].front())) return std::numeric_limits<double>::infinity();
    return static_cast<double>(std::ranges::count_if(closures[index], is_new)) /
           (static_cast<double>(bytes_of(closures[index])) + fixed_bytes);
  };
  std::priority_queue<std::pair<double, std::size_t>> queue;
  for (const ClangCommand* command : commands) {
    closures.push_back(graph_.closure(graph_.roots(*command), *command, configuration.dead_edges));
    queue.emplace(worth(closures.size() - 1), closures.size() - 1);
  }
  // A unit's worth only falls, so only the best unit's is recomputed.
  while (!queue.empty()) {
    const auto [was, index] = queue.top();
    queue.pop();
    const double now = worth(index);
    if (now == 0)
      configuration.candidates.push_back(commands[index]);
    else if (now < was)
      queue.emplace(now, index);
    else
      units.push_back(take(configuration, *commands[index], std::move(closures[index])));
  }
}

Unit Planner::take(Configuration& configuration, const ClangCommand& command,
                   std::vector<const StoredSource*> expected) {
  Unit unit{.command = &command, .expected = std::move(expected)};
  // An imported module is searched in its own unit, where the compiler decides its branches.
  std::vector<const StoredSource*> imported;
  imported.reserve(command.imported_sources.size());
  for (const Path& source : command.imported_sources) imported.push_back(&store_.get(source));
  for (const StoredSource* file : graph_.closure(std::move(imported), command, {})) {
    if (std::ranges::count(unit.expected, file) > 0) continue;
    unit.expected.push_back(file);
    unit.skipped.insert(file->path);
  }
  for (const StoredSource* file : unit.expected) {
    if (file->is_wanted && !unit.skipped.contains(file->path) && !configuration.covered.insert(file).second)
      unit.skipped.insert(file->path);
    const FileScan& scan = graph_.scan(*file);
    if (scan.needs_patch) unit.to_patch.push_back(file);
    unit.has_branches = unit.has_branches || scan.has_branches || scan.has_computed_include;
  }
  return unit;
}

void Planner::record(const Unit& unit, const UnitFindings& findings) {
  Configuration& configuration = configurations_.at(configuration_key(*unit.command));
  std::set<const StoredSource*> read;
  for (const UnitInput& input : findings.inputs) read.insert(&store_.get(input.path));
  // This command may be needed again, for a file that another unit missed.
  if (!findings.failure) configuration.candidates.push_back(unit.command);
  for (const StoredSource* file : unit.expected) {
    if (!findings.failure && read.contains(file))
      for (const StoredSource* included : graph_.included_by(*file, *unit.command))
        if (!read.contains(included)) configuration.dead_edges.emplace(file, included);
    const bool was_searched = !findings.failure && read.contains(file);
    if (unit.searches(*file) && !was_searched && file != unit.expected.front() &&
        ++configuration.failures[file] < most_failures)
      configuration.covered.erase(file);
  }
}

} // namespace cmutate
