#include "engine/build/single/shard_targets.hpp"

#include "engine/mutants/analysis/readers.hpp"

#include <algorithm>

namespace cmutate {
namespace {

std::set<std::string> with_dependents(const Project& project, std::set<std::string> targets) {
  std::multimap<std::string_view, const std::string*> dependents;
  for (const Target& target : project.targets)
    for (const std::string& needed : target.dependencies) dependents.emplace(needed, &target.name);
  for (std::vector<std::string> open(targets.begin(), targets.end()); !open.empty();) {
    auto [each, last] = dependents.equal_range(open.back());
    open.pop_back();
    for (; each != last; ++each)
      if (targets.insert(*each->second).second) open.push_back(*each->second);
  }
  return targets;
}

} // namespace

std::set<std::string> targets_of_shard(const Request& request, const Tools& tools,
                                       const Inventory& inventory) {
  const Settings& settings = request.settings;
  // What tests leave in folders that all workers share shows only when they are repeated, or not at all.
  if (!settings.scope.shard || !settings.baseline || !settings.writable.empty() ||
      !std::ranges::all_of(settings_in_use(request, inventory), goes_by_reach, &Settings::targeting))
    return {};
  std::set<Path> files;
  for (const ScopedMutant& scoped : inventory.in_scope) files.insert(inventory.file_of(scoped).path);
  return with_dependents(tools.project(), targets_using(tools.project(), files, tools.frameworks));
}

bool are_independent(const Baseline& baseline) {
  return !baseline.units.empty() && std::ranges::all_of(baseline.units, [](const MeasuredUnit& unit) {
    return unit.health == Health::good;
  }) && std::ranges::none_of(baseline.suites, [](const Suite& suite) {
    return suite.skipped || suite.leaves_files || suite.depends_on_order || suite.needs_common_lock;
  });
}

} // namespace cmutate
