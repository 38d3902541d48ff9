#include "engine/baseline/slow_programs.hpp"

#include "engine/execute/limits.hpp"
#include "engine/support/parallel.hpp"

#include <algorithm>
#include <unordered_map>

namespace cmutate {
namespace {

/// What a test must cost for all its mutants together.
constexpr double seconds_worth_probing = 2;
/// A quicker test gains less. It may also spend its time starting and ending, unless it makes many calls and
/// turns.
constexpr double long_run_seconds = 0.1;
constexpr double seconds_worth_probing_if_quick = 20;
constexpr std::uint64_t much_work = 50'000;

/// A short run's wall time is mostly noise.
double seconds_of(const MeasuredUnit& unit) {
  return unit.cost.wall_seconds >= 3 * long_run_seconds ? unit.cost.wall_seconds : unit.cost.cpu_seconds;
}

/// For each whole test, the number of mutants that would run it first.
std::vector<std::size_t> first_choices(const std::vector<MeasuredUnit>& wholes) {
  std::unordered_map<std::uint32_t, std::size_t> quickest;
  for (std::size_t unit = 0; unit < wholes.size(); ++unit)
    for (const std::uint32_t slot : wholes[unit].reach.infected)
      if (std::size_t& best = quickest.try_emplace(slot, unit).first->second;
          seconds_of(wholes[unit]) < seconds_of(wholes[best]))
        best = unit;
  std::vector<std::size_t> counts(wholes.size());
  for (const auto& [slot, unit] : quickest) ++counts[unit];
  return counts;
}

bool is_worth_probing(const MeasuredUnit& whole, std::size_t mutants) {
  std::uint64_t work = 0;
  for (const CounterUse& use : whole.counts) work += use.count;
  const double total = seconds_of(whole) * static_cast<double>(mutants);
  return seconds_of(whole) >= long_run_seconds ? total >= seconds_worth_probing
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
  const std::vector<std::size_t> mutants = first_choices(tests.baseline.units);
  for (std::size_t index = 0; index < mutants.size(); ++index) {
    const MeasuredUnit& unit = tests.baseline.units[index];
    const Test& test = tests.list->tests()[unit.test];
    if (unit.health != Health::good) failing.insert(test.name);
    if (unit.health != Health::good || !unit.steady || !tests.baseline.suites[unit.test].forks ||
        !is_worth_probing(unit, mutants[index]) ||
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
