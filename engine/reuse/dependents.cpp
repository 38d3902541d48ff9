#include "engine/reuse/dependents.hpp"

#include "engine/build/runtime/build_log.hpp"

#include <llvm/Support/FileSystem.h>

namespace cmutate {
namespace {

/// The same for all names of a file.
std::optional<llvm::sys::fs::UniqueID> identity_of(const Path& file) {
  llvm::sys::fs::UniqueID identity{};
  return llvm::sys::fs::getUniqueID(file.native(), identity) ? std::nullopt : std::optional(identity);
}

} // namespace

Dependents::Dependents(const RunContext& context, const Inventory& inventory, const SingleBuild& build,
                       const TestRunner& runner, const Baseline& baseline)
    : project_(context.project()), by_target_(build.inputs_by_target()) {
  for (const Target& target : project_.targets) everything_.insert(target.name);
  for (const auto& [target, files] : by_target_) {
    everything_.insert(target);
    for (const Path& file : files) targets_by_file_[file.native()].push_back(&target);
  }
  for (std::size_t test = 0; test < baseline.suites.size(); ++test) {
    const std::optional<UnitIndex> whole = baseline.suites[test].whole;
    const Program& linked = program_of_targets(runner.targets_for(test));
    // Code that ran without being linked in was loaded or started by a path that the build does not know of.
    const auto is_linked = [&](const CounterUse& use) {
      const std::optional<CounterSite> site = build.schemata().counter_site(use.counter);
      return !site || is_made_from(linked, inventory.files[site->file].source.path);
    };
    programs_.push_back(
        !whole || std::ranges::all_of(baseline.units[*whole].counts, is_linked) ? &linked : &everything_);
  }
  read_build_steps(context, build, runner.list());
}

const Dependents::Program& Dependents::program_of_targets(const std::vector<std::string>& targets) {
  if (targets.empty()) return everything_;
  const auto [known, is_new] = by_targets_.try_emplace(targets);
  if (is_new) known->second = project_.with_dependencies(targets);
  return known->second;
}

bool Dependents::is_made_from(const Program& program, const Path& file) const {
  const auto targets = targets_by_file_.find(file.native());
  return targets != targets_by_file_.end() &&
         std::ranges::any_of(targets->second,
                             [&](const std::string* name) { return program.contains(*name); });
}

void Dependents::read_build_steps(const RunContext& context, const SingleBuild& build, const TestList& list) {
  const ShadowBuild& shadow = build.build_tree().shadow();
  const auto locate = [&](const Path& program) { return shadow.to_shadow(program); };
  // With each, its arguments.
  std::multimap<std::optional<llvm::sys::fs::UniqueID>, std::span<const std::string>> tests_by_program;
  for (const Test& test : list.tests()) {
    const std::span<const std::string> words = test.command.arguments;
    if (const auto program =
            test.chosen && !words.empty() ? identity_of(locate(words.front())) : std::nullopt)
      tests_by_program.emplace(program, words.subspan(1));
  }
  std::vector<std::string> generators;
  for (const BuildStep& step : read_build_log(build.build_tree().build_log(), locate)) {
    // Running a chosen test after linking it, or listing its cases, can do nothing that the test will not.
    const auto [first, last] = tests_by_program.equal_range(identity_of(step.program));
    const bool has_cases = context.frameworks.detect(step.program) != nullptr;
    if (std::any_of(first, last, [&](const auto& entry) {
          return has_cases || std::ranges::equal(entry.second, step.arguments);
        }))
      continue;
    slots_in_build_.insert(step.reached_slots.begin(), step.reached_slots.end());
    const Path program = shadow.to_user(step.program.native());
    for (const Target& target : project_.targets)
      if (std::ranges::count(target.artifacts, program) > 0) generators.push_back(target.name);
  }
  build.build_tree().record().save();
  for (const std::string& target : project_.with_dependencies(generators))
    if (const auto files = by_target_.find(target); files != by_target_.end())
      generator_inputs_.insert(files->second.begin(), files->second.end());
}

bool Dependents::depends(std::size_t test, const Path& file) const {
  return is_made_from(program_of(test), file) || generator_inputs_.contains(file);
}

} // namespace cmutate
