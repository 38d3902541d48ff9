#include "engine/baseline/slow_programs.hpp"

#include "engine/execute/limits.hpp"
#include "engine/support/parallel.hpp"

#include <algorithm>

namespace cmutate {
namespace {

/// What a test must cost for all its mutants together.
constexpr double seconds_worth_probing = 2;
/// A quicker test gains less. It may also spend its time starting and ending, unless it makes many calls and
/// turns.
constexpr double long_run_seconds = 0.1;
constexpr double seconds_worth_probing_if_quick = 20;
constexpr std::uint64_t much_work = 50'000;

bool is_worth_probing(const MeasuredUnit& whole) {
  std::uint64_t work = 0;
  for (const CounterUse& use : whole.counts) work += use.count;
  const double seconds =
      whole.cost.wall_seconds >= 3 * long_run_seconds ? whole.cost.wall_seconds : whole.cost.cpu_seconds;
  const double total = seconds * static_cast<double>(whole.reach.infected.size());
  return seconds >= long_run_seconds ? total >= seconds_worth_probing
                                     : total >= seconds_worth_probing_if_quick && work >= much_work;
}

bool is_failure_record(std::uint32_t record, UnitIndex whole, TestRunner& runner, unsigned worker,
                       const LimitSettings& limits) {
  TestRun run{.units = {whole},
              .limits = mutant_limits(runner.test_of(whole), runner.baseline(), Batch{whole}, limits),
              .failures = {.record = record},
              .forks = true};
  const TestRunResult plain = runner.run(worker, run);
  if (plain.status != RunStatus::passed || plain.recorded_failure || plain.checks == 0) return false;
  return std::ranges::all_of(std::array{1U, plain.checks}, [&](std::uint32_t check) {
    run.failures.forced_check = check;
    const TestRunResult forced = runner.run(worker, run);
    return forced.status == RunStatus::failed && !forced.denial;
  });
}

} // namespace

bool update_test_probes(SingleBuild& build, const MeasuredTests& tests, const TestFrameworks& frameworks) {
  std::set<std::string> failing;
  std::map<std::string, std::set<Path>> slow;
  for (const MeasuredUnit& unit : tests.baseline.units) {
    const Test& test = tests.list->tests()[unit.test];
    if (unit.health != Health::good) failing.insert(test.name);
    if (unit.health != Health::good || !tests.baseline.suites[unit.test].forks || !is_worth_probing(unit) ||
        frameworks.detect(tests.pool->stored_path(test.command.arguments.front())) != nullptr)
      continue;
    for (const std::string& target : test.targets)
      if (const auto inputs = build.inputs_by_target().find(target); inputs != build.inputs_by_target().end())
        slow.insert(*inputs);
  }
  return build.test_probes().remove_if_tests_broke(failing) || build.test_probes().add(slow, failing);
}

void find_failure_records(const TestProbes& probes, const BaselineOptions& options, MeasuredTests& tests) {
  Baseline& baseline = tests.baseline;
  SandboxRunner runner(*tests.pool, *tests.list, baseline);
  parallel_for(baseline.suites.size(), tests.pool->size(), [&](std::size_t test, unsigned worker) {
    Suite& suite = baseline.suites[test];
    const auto known = options.known.find(test);
    if (!suite.whole || (known != options.known.end() && known->second.whole)) return;
    const MeasuredUnit& whole = baseline.units[*suite.whole];
    if (!suite.forks || whole.health != Health::good || !whole.steady) return;
    for (const std::string& target : tests.list->tests()[test].targets)
      for (const std::uint32_t record : probes.failure_records(target))
        if (suite.failure_record == 0 &&
            is_failure_record(record, *suite.whole, runner, worker, options.limits))
          suite.failure_record = record;
  });
}

} // namespace cmutate
