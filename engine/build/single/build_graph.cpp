#include "engine/build/single/build_graph.hpp"

#include "engine/build/runtime/build_log.hpp"

#include <llvm/Support/FileSystem.h>

namespace cmutate {
namespace {

/// An id that is the same for all names of a file.
std::optional<llvm::sys::fs::UniqueID> identity_of(const Path& file) {
  llvm::sys::fs::UniqueID identity{};
  return llvm::sys::fs::getUniqueID(file.native(), identity) ? std::nullopt : std::optional(identity);
}

} // namespace

BuildGraph::BuildGraph(const Tools& tools, const Inventory& inventory, const SingleBuild& build,
                       const std::vector<Test>& tests, const Baseline& baseline)
    : project_(tools.project()), by_target_(build.inputs_by_target()) {
  for (const Target& target : project_.targets) everything_.insert(target.name);
  for (const auto& [target, files] : by_target_) {
    everything_.insert(target);
    for (const Path& file : files) targets_by_file_[file.native()].push_back(&target);
  }
  for (std::size_t test = 0; test < baseline.suites.size(); ++test) {
    const std::optional<UnitIndex> whole = baseline.suites[test].whole;
    const Program& linked = program_of_targets(targets_for(tests, baseline, test));
    // Code that ran without being linked in was loaded or started by a path that the build does not know of.
    programs_.push_back(&linked);
    if (!whole) continue;
    for (const CounterUse& use : baseline.units[*whole].counts) {
      const std::optional<CounterSite> site = build.schemata().counter_site(use.counter);
      if (!site || is_made_from(linked, inventory.files[site->file].source.path)) continue;
      programs_.back() = &everything_;
      // No compiler read the file, so a step of the build has put its text into another, as in an
      // amalgamation.
      if (const Path& file = inventory.files[site->file].source.path;
          !targets_by_file_.contains(file.native()))
        generator_inputs_.insert(file);
    }
  }
  read_build_steps(tools, build, tests);
}

const BuildGraph::Program& BuildGraph::program_of_targets(const std::vector<std::string>& targets) {
  if (targets.empty()) return everything_;
  const auto [known, is_new] = by_targets_.try_emplace(targets);
  if (is_new) known->second = project_.with_dependencies(targets);
  return known->second;
}

bool BuildGraph::is_made_from(const Program& program, const Path& file) const {
  const auto targets = targets_by_file_.find(file.native());
  return targets != targets_by_file_.end() &&
         std::ranges::any_of(targets->second,
                             [&](const std::string* name) { return program.contains(*name); });
}

void BuildGraph::read_build_steps(const Tools& tools, const SingleBuild& build,
                                  const std::vector<Test>& tests) {
  const ShadowBuild& shadow = build.build_tree().shadow();
  const auto locate = [&](const Path& program) { return shadow.to_shadow(program); };
  // The arguments of each chosen test, by its program.
  std::multimap<std::optional<llvm::sys::fs::UniqueID>, std::span<const std::string>> tests_by_program;
  for (const Test& test : tests) {
    const std::span<const std::string> words = std::span(test.command.arguments).subspan(test.launcher_size);
    if (const auto program =
            test.chosen && !words.empty() ? identity_of(locate(words.front())) : std::nullopt)
      tests_by_program.emplace(program, words.subspan(1));
  }
  std::vector<std::string> generators;
  for (const BuildStep& step : read_build_log(build.build_tree().build_log(), locate)) {
    // Running a chosen test after linking it, or listing its cases, can do nothing that the test will not.
    const auto [first, last] = tests_by_program.equal_range(identity_of(step.program));
    const bool has_cases = tools.frameworks.detect(step.program) != nullptr;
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

std::vector<bool> BuildGraph::tests_built_from(const Path& file) const {
  std::vector<bool> dependent(programs_.size(), true);
  if (generator_inputs_.contains(file)) return dependent;
  std::unordered_map<const Program*, bool> by_program; // thousands of tests may share one
  for (std::size_t test = 0; test < programs_.size(); ++test) {
    const auto [known, is_new] = by_program.try_emplace(programs_[test]);
    if (is_new) known->second = is_made_from(*programs_[test], file);
    dependent[test] = known->second;
  }
  return dependent;
}

} // namespace cmutate
