#include "engine/pipeline/dependents.hpp"

#include "engine/runtime/build_log.hpp"

namespace cmutate {

Dependents::Dependents(const RunContext& context, const Inventory& inventory, const SingleBuild& build,
                       const TrialRunner& runner, const Baseline& baseline)
    : project_(context.project()), by_target_(build.inputs_by_target()) {
  for (const Target& target : project_.targets) everything_.targets.insert(target.name);
  for (const auto& [target, files] : by_target_) everything_.files.insert(files.begin(), files.end());
  for (std::size_t test = 0; test < baseline.suites.size(); ++test) {
    const std::optional<UnitIndex> whole = baseline.suites[test].whole;
    const Program& linked = program_of_targets(runner.targets_for(test));
    // Code that ran without being linked in was loaded or started by a path that the build does not know of.
    const auto is_linked = [&](const CounterUse& use) {
      const std::optional<CounterSite> site = build.schemata().counter_site(use.counter);
      return !site || linked.files.contains(inventory.files[site->file].source.path);
    };
    programs_.push_back(
        !whole || std::ranges::all_of(baseline.units[*whole].counts, is_linked) ? &linked : &everything_);
  }
  read_build_steps(context, build, runner.list());
}

const Dependents::Program& Dependents::program_of_targets(const std::vector<std::string>& targets) {
  if (targets.empty()) return everything_;
  const auto [known, is_new] = by_targets_.try_emplace(targets);
  Program& program = known->second;
  if (!is_new) return program;
  program.targets = project_.with_dependencies(targets);
  for (const std::string& target : program.targets)
    if (const auto files = by_target_.find(target); files != by_target_.end())
      program.files.insert(files->second.begin(), files->second.end());
  return program;
}

void Dependents::read_build_steps(const RunContext& context, const SingleBuild& build, const TestList& list) {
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
        const std::set<Path>& inputs = program_of_targets({target.name}).files;
        generator_inputs_.insert(inputs.begin(), inputs.end());
      }
  }
}

bool Dependents::depends(std::size_t test, const Path& file) const {
  return program_of(test).files.contains(file) || generator_inputs_.contains(file);
}

} // namespace cmutate
