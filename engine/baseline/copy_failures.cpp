#include "engine/baseline/copy_failures.hpp"

#include "engine/execute/limits.hpp"
#include "engine/os/linux/confinement.hpp"
#include "engine/support/shell.hpp"

#include <fmt/core.h>

namespace cmutate {
namespace {

/// These keep the comparison cheap. One test is enough to show what differs.
constexpr std::size_t most_tests_to_compare = 10;
constexpr double most_seconds_to_compare = 20;

Command in_users_build(Command command, const ShadowBuild& shadow) {
  for (std::string& word : command.arguments) word = shadow.to_user(word);
  for (auto& [name, value] : command.environment)
    if (value) value = shadow.to_user(*value);
  command.directory = shadow.to_user(command.directory.native());
  return command;
}

bool passes_for_user(Sandbox& sandbox, const ShadowBuild& shadow, const TestList& list,
                     const std::vector<std::size_t>& steps, const LimitSettings& settings) {
  sandbox.reset();
  return std::ranges::all_of(steps, [&](std::size_t step) {
    const Test& each = list.tests()[step];
    if (each.needs_driver) return false; // the driver would write to the user's build folder
    Limits limits = baseline_limits(each, settings);
    limits.wall_seconds = std::min(limits.wall_seconds, most_seconds_to_compare);
    const ProcessResult result =
        sandbox.run(in_users_build(each.command, shadow),
                    {.limits = limits, .keep_descendants = true, .with_stand_ins = true});
    return result.ending != Ending::not_started && list.outcome(step, result) == Outcome::passed;
  });
}

std::string describe_copy_failure(const Project& project, const ShadowBuild& shadow, const Test& test,
                                  const Suite& suite) {
  const Path& users = project.build_root;
  return fmt::format("the test {} passes in {}, as that was last built, but fails in CMutate's copy, {}{}.\n"
                     "There it ran as `{}` in {}, and {}",
                     test.name, users.string(), shadow.to_shadow(users).string(),
                     shadow.mounts().empty() ? "" : ", which is mounted in its place",
                     shell_join(test.command.arguments), test.command.directory.string(), suite.failure);
}

} // namespace

std::vector<std::string> failures_of_the_copy(const BuildTree& build_tree, const Project& project,
                                              const TestList& list, const Baseline& baseline,
                                              const SandboxPool& pool, const LimitSettings& limits) {
  std::vector<std::size_t> failing;
  for (const MeasuredUnit& unit : baseline.units)
    if (!unit.test_case && unit.health == Health::failing && failing.size() < most_tests_to_compare)
      failing.push_back(unit.test);
  if (failing.empty() || !machine_confinement().is_complete()) return {};

  SandboxSpec spec = build_tree.sandbox_spec();
  const TemporaryFolder empty_tree(spec.work_folder);
  spec.tree = empty_tree.path();
  spec.mounts.clear();
  Sandbox sandbox(spec, 0, Overlays::none, pool.shared_known_accesses());
  sandbox.confine_like_a_mutant(); // unmutated runs may make real files outside the tree
  std::vector<std::string> messages;
  for (const std::size_t test : failing)
    if (passes_for_user(sandbox, build_tree.shadow(), list, steps_for(list.tests(), baseline, test), limits))
      messages.push_back(
          describe_copy_failure(project, build_tree.shadow(), list.tests()[test], baseline.suites[test]));
  return messages;
}

} // namespace cmutate
