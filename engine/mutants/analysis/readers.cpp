#include "engine/mutants/analysis/readers.hpp"

#include "engine/mutants/analysis/include_graph.hpp"
#include "engine/support/glob.hpp"
#include "engine/support/text.hpp"

#include <algorithm>
#include <array>
#include <deque>

namespace cmutate {

namespace {

bool starts_programs(const StoredSource& file, const TestFrameworks& frameworks) {
  const auto names_file = [&](std::string_view glob) {
    return name_matches(glob, file.path.filename().native());
  };
  return !frameworks.any_of(&FrameworkTraits::self_starting_files, names_file) &&
         std::ranges::any_of(
             std::array{"system(", "popen(", "posix_spawn", "execl", "execv", "QProcess", "boost/process"},
             [&](const char* sign) { return contains(file.text, sign); });
}

/// A generated file may include anything.
std::set<std::string> targets_with_generated_code(const Project& project) {
  std::set<std::string_view> steps;
  for (const Target& target : project.targets)
    if (target.kind == TargetKind::custom) steps.insert(target.name);
  std::set<std::string> found;
  for (const Target& target : project.targets)
    if (target.kind != TargetKind::custom &&
        (std::ranges::any_of(target.sources, [](const Path& source) { return !fs::exists(source); }) ||
         std::ranges::any_of(target.dependencies,
                             [&](const std::string& name) { return steps.contains(name); })))
      found.insert(target.name);
  return found;
}

} // namespace

std::set<std::string> targets_using(const Project& project, const std::set<Path>& files,
                                    const TestFrameworks& frameworks) {
  SourceStore store(
      [&](const Path& file) { return files.contains(file) || is_within(file, project.source_root); },
      [&](const Path& file) {
        const auto copy = project.copies.find(normal_path(file));
        return copy == project.copies.end() ? std::nullopt : std::optional(copy->second);
      });

  CommandReader reader;
  IncludeGraph graph(store, {});
  // The graph knows a command by its address.
  std::deque<ClangCommand> commands;
  std::map<const StoredSource*, bool> counts;
  for (const Path& file : files) counts[&store.get(file)] = true;
  const auto makes_a_user = [&](const StoredSource* file) {
    const auto [known, is_new] = counts.try_emplace(file);
    if (is_new) known->second = graph.scan(*file).has_computed_include || starts_programs(*file, frameworks);
    return known->second;
  };
  std::set<std::string> readers = targets_with_generated_code(project);
  for (const Compilation& compilation : project.compilations) {
    if (readers.contains(compilation.target)) continue;
    const ClangCommand& command = commands.emplace_back(reader.read(compilation));
    if (std::ranges::any_of(graph.closure(graph.roots(command), command, {}), makes_a_user))
      readers.insert(compilation.target);
  }
  return readers;
}

} // namespace cmutate
