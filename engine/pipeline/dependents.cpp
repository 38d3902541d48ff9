#include "engine/pipeline/dependents.hpp"

#include "engine/runtime/build_log.hpp"

namespace cmutate {

Dependents::Dependents(const Context& context, const Inventory& inventory, const SingleBuild& build,
                       const Bench& bench)
    : project_(context.project()), by_target_(build.workshop().shadow().inputs_by_target()) {
  for (const auto& [target, files] : by_target_) built_.insert(files.begin(), files.end());
  const TrialRunner runner(*bench.pool, *bench.list, bench.baseline);
  for (std::size_t test = 0; test < bench.baseline.suites.size(); ++test) {
    const std::optional<UnitIndex> whole = bench.baseline.suites[test].whole;
    const std::set<Path>& linked = whole ? inputs_of_targets(runner.targets_for(test)) : built_;
    // Code that ran without being linked in was loaded or started by a path that the build does not know of.
    const auto is_linked = [&](const CounterUse& use) {
      const std::optional<CounterSite> site = build.schemata().counter_site(use.counter);
      return !site || linked.contains(inventory.files[site->file].source.path);
    };
    inputs_.push_back(whole && std::ranges::all_of(bench.baseline.units[*whole].counts, is_linked) ? &linked
                                                                                                   : &built_);
  }
  read_build_steps(context, build, *bench.list);
}

const std::set<Path>& Dependents::inputs_of_targets(const std::vector<std::string>& targets) {
  if (targets.empty()) return built_;
  const auto [known, is_new] = by_targets_.try_emplace(targets);
  if (is_new)
    for (const std::string& target : project_.with_dependencies(targets))
      if (const auto files = by_target_.find(target); files != by_target_.end())
        known->second.insert(files->second.begin(), files->second.end());
  return known->second;
}

void Dependents::read_build_steps(const Context& context, const SingleBuild& build, const TestList& list) {
  for (const BuildStep& step : read_build_log(build.workshop().build_log())) {
    // Running a chosen test after linking it, or listing its cases, can do nothing that the test will not.
    const bool has_cases = context.detect_framework(step.program) != nullptr;
    std::error_code missing;
    if (std::ranges::any_of(list.tests(), [&](const Test& test) {
          const std::span<const std::string> words = test.command.arguments;
          return test.chosen && !words.empty() &&
                 (has_cases || std::ranges::equal(words.subspan(1), step.arguments)) &&
                 fs::equivalent(words.front(), step.program, missing);
        }))
      continue;
    slots_in_build_.insert(step.reached_slots.begin(), step.reached_slots.end());
    const Path program = build.workshop().shadow().to_user(step.program.native());
    for (const Target& target : project_.targets)
      if (std::ranges::count(target.artifacts, program) > 0) {
        const std::set<Path>& inputs = inputs_of_targets({target.name});
        generator_inputs_.insert(inputs.begin(), inputs.end());
      }
  }
}

bool Dependents::depends(std::size_t test, const Path& file) const {
  return inputs_of(test).contains(file) || generator_inputs_.contains(file);
}

} // namespace cmutate
