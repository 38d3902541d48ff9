#include "engine/execution/rehearsal.hpp"

#include "engine/execution/limits.hpp"

namespace cmutate {

std::set<std::size_t> rehearse(const TrialRunner& runner, std::span<const std::size_t> tests,
                               const LimitSettings& settings) {
  std::set<std::size_t> passing;
  runner.pool().use(0, {.alone = true}, [&](Sandbox& sandbox) {
    sandbox.board().switch_off();
    for (const std::size_t index : tests) {
      const Test& test = runner.list().tests()[index];
      const ProcessResult process = sandbox.run(
          test.command,
          {.limits = baseline_limits(test, settings), .keep_descendants = true, .with_stand_ins = true});
      if (runner.list().outcome(index, process) != Outcome::failed) passing.insert(index);
    }
  });
  return passing;
}

} // namespace cmutate
