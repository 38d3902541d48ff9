#include "engine/analysis/readers.hpp"

#include "engine/analysis/include_graph.hpp"

#include <algorithm>
#include <deque>

namespace cmutate {

std::set<std::string> targets_reading(const Project& project, const std::set<Path>& files) {
  SourceStore store(
      [&](const Path& file) { return files.contains(file) || is_within(file, project.source_root); });
  std::set<const StoredSource*> sought;
  for (const Path& file : files) sought.insert(&store.get(file));

  CommandReader reader;
  IncludeGraph graph(store, {});
  // The graph knows a command by its address.
  std::deque<ClangCommand> commands;
  std::set<std::string> readers;
  for (const Compilation& compilation : project.compilations) {
    if (readers.contains(compilation.target)) continue;
    const ClangCommand& command = commands.emplace_back(reader.read(compilation));
    if (std::ranges::any_of(graph.closure(graph.roots(command), command, {}), [&](const StoredSource* file) {
          return sought.contains(file) || graph.glance(*file).has_computed_include;
        }))
      readers.insert(compilation.target);
  }
  for (const Target& target : project.targets)
    if (target.kind != TargetKind::custom &&
        std::ranges::any_of(target.sources, [](const Path& source) { return !fs::exists(source); }))
      readers.insert(target.name);
  return readers;
}

} // namespace cmutate
