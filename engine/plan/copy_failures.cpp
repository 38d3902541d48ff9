#include "engine/plan/copy_failures.hpp"

#include "engine/execute/limits.hpp"
#include "engine/os/linux/confinement.hpp"
#include "engine/support/shell.hpp"

#include <fmt/core.h>

namespace cmutate {
namespace {

/// Both keep an explanation from costing much. One such test is enough to show what differs.
constexpr std::size_t most_tests_to_compare = 10;
constexpr double most_seconds_to_compare = 20;

Command in_users_build(Command command, const ShadowBuild& shadow) {
  for (std::string& word : command.arguments) word = shadow.to_user(word);
  for (auto& [name, value] : command.environment)
    if (value) value = shadow.to_user(*value);
  command.directory = shadow.to_user(command.directory.native());
  return command;
}

bool passes_for_user(Sandbox& sandbox, const RunContext& context, const ShadowBuild& shadow,
                     const TestRunner& runner, std::size_t test) {
  sandbox.reset();
  return std::ranges::all_of(runner.steps_for(test), [&](std::size_t step) {
    const Test& each = runner.list().tests()[step];
    Limits limits = baseline_limits(each, context.settings.limits);
    limits.wall_seconds = std::min(limits.wall_seconds, most_seconds_to_compare);
    const ProcessResult result =
        sandbox.run(in_users_build(each.command, shadow),
                    {.limits = limits, .keep_descendants = true, .with_stand_ins = true});
    return result.ending != Ending::not_started && runner.list().outcome(step, result) == Outcome::passed;
  });
}

std::string describe_copy_failure(const RunContext& context, const ShadowBuild& shadow, const Test& test,
                                  const Suite& suite) {
  const Path& users = context.project().build_root;
  return fmt::format("the test {} passes in {}, as that was last built, but fails in CMutate's copy, {}{}.\n"
                     "There it ran as `{}` in {}, and {}",
                     test.name, users.string(), shadow.to_shadow(users).string(),
                     shadow.mounts().empty() ? "" : ", which is mounted in its place",
                     shell_join(test.command.arguments), test.command.directory.string(), suite.failure);
}

} // namespace

std::vector<std::string> failures_of_the_copy(const RunContext& context, const BuildTree& build_tree,
                                              const TestRunner& runner) {
  std::vector<std::size_t> failing;
  for (const MeasuredUnit& unit : runner.baseline().units)
    if (!unit.part && unit.health == Health::failing && failing.size() < most_tests_to_compare)
      failing.push_back(unit.test);
  if (failing.empty() || !machine_confinement().is_complete()) return {};

  const TemporaryFolder empty_tree(context.work_folder());
  SandboxSpec spec = build_tree.sandbox_spec();
  spec.tree = empty_tree.path();
  spec.mounts.clear();
  // It counts as a mutant, and may reach the known addresses: an unmutated run could make real files there.
  const auto known_acts = std::make_shared<KnownActs>();
  for (const std::string& act : runner.pool().known_acts().all()) known_acts->add(act);
  Sandbox sandbox(spec, 0, Overlays::none, known_acts);
  sandbox.probe_memory().switch_on({}, {});
  std::vector<std::string> messages;
  for (const std::size_t test : failing)
    if (passes_for_user(sandbox, context, build_tree.shadow(), runner, test))
      messages.push_back(describe_copy_failure(context, build_tree.shadow(), runner.list().tests()[test],
                                               runner.baseline().suites[test]));
  return messages;
}

} // namespace cmutate
