#include "engine/baseline/run_in_order.hpp"

#include "engine/execute/limits.hpp"

namespace cmutate {

std::set<std::size_t> run_in_order(const TestRunner& runner, std::span<const std::size_t> tests,
                                   const LimitSettings& settings) {
  std::set<std::size_t> passing;
  runner.pool().use(0, {.alone = true}, [&](Sandbox& sandbox) {
    sandbox.probe_memory().switch_off();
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
