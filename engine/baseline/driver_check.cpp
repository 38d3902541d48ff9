#include "engine/baseline/driver_check.hpp"

#include "engine/execute/limits.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cmutate {
namespace {

std::vector<std::uint32_t> without(const std::vector<std::uint32_t>& all,
                                   const std::set<std::uint32_t>& known) {
  std::vector<std::uint32_t> rest;
  std::ranges::copy_if(all, std::back_inserter(rest),
                       [&](std::uint32_t slot) { return !known.contains(slot); });
  return rest;
}

class DriverCheck {
public:
  DriverCheck(SandboxPool& pool, const TestList& list, const BaselineOptions& options, Baseline& baseline,
              Observer& observer)
      : options_(options), baseline_(baseline), observer_(observer), runner_(pool, list, baseline) {}

  void run() {
    const Batch units = units_to_check();
    if (units.empty()) return;
    observer_.begin("Running the tests with CTest", 0);
    TestRunResult real = run_in_order(units);
    if (!real.ok() && real.outcomes.empty()) real = run_in_order(units);
    if (!real.ok() && real.outcomes.empty())
      throw Error(
          fmt::format("with no mutant on, `ctest` fails in CMutate's copy without blaming a test:\n{}",
                      last_lines(real.output, 20)),
          "Check that `ctest` passes in your build folder, with its CTestCustom commands.");
    for (const UnitIndex unit : units) compare(unit, real);
    add_reach_in_order(units, real);
  }

private:
  Suite& suite_of(UnitIndex unit) { return baseline_.suites[baseline_.units[unit].test]; }

  /// The tests that an earlier baseline has checked are left out, unless tests can see each other's files.
  Batch units_to_check() {
    Batch all;
    Batch changed;
    for (UnitIndex unit = 0; unit < baseline_.units.size(); ++unit) {
      if (suite_of(unit).hangs) continue;
      all.push_back(unit);
      const auto known = options_.known.find(baseline_.units[unit].test);
      if (known == options_.known.end() || !known->second.whole || known->second.suite.needs_common_lock)
        changed.push_back(unit);
    }
    const bool share_files =
        std::ranges::any_of(all, [&](UnitIndex unit) { return suite_of(unit).leaves_files; });
    return share_files && !changed.empty() ? all : changed;
  }

  TestRunResult run_in_order(const Batch& units) {
    Limits limits = baseline_limits({}, options_.limits);
    limits.wall_seconds += 10 * cost_of(baseline_, units).wall_seconds;
    return runner_.run(
        0,
        {.units = units, .kind = RunKind::in_order, .limits = limits, .records_reach = true, .alone = true});
  }

  TestRunResult run_alone(UnitIndex unit) {
    return runner_.run(0, {.units = {unit},
                           .limits = baseline_limits(runner_.test_of(unit), options_.limits),
                           .records_reach = true,
                           .alone = true});
  }

  void compare(UnitIndex index, const TestRunResult& real) {
    MeasuredUnit& unit = baseline_.units[index];
    Suite& suite = suite_of(index);
    if (unit.health == Health::flaky) return;
    const auto reported = real.outcomes.find(index);
    const Outcome expected = reported == real.outcomes.end() ? Outcome::passed : reported->second;
    Outcome own = suite.skipped ? Outcome::skipped : Outcome::passed;
    if (unit.health == Health::failing) own = Outcome::failed;
    const bool reaches_more = unit.steady && own != Outcome::failed &&
                              !std::ranges::includes(real.reach.reached, unit.reach.reached);
    if (own == expected && !reaches_more) return;

    const Suite imitated = suite;
    suite.by_driver = true;
    suite.forks = false;
    if (agrees(index, expected, real)) return;
    suite.predecessors = earlier_tests_that_leave_files(index);
    if (suite.predecessors != imitated.predecessors && agrees(index, expected, real)) return;
    suite = imitated;
    if (expected == Outcome::failed) {
      unit.health = Health::flaky;
      suite.failure = "fails when CTest runs all tests, but not alone";
    }
    suite.depends_on_order = own != Outcome::failed;
  }

  /// If the driver, in two runs of the test, does what it did among all tests, these become its measurements.
  bool agrees(UnitIndex index, Outcome expected, const TestRunResult& real) {
    MeasuredUnit& unit = baseline_.units[index];
    MeasuredUnit measured{.description = unit.description, .test = unit.test};
    for (int count = 0; count < 2; ++count) {
      const TestRunResult run = run_alone(index);
      if (run.ok() == (expected == Outcome::failed) ||
          (run.status == RunStatus::skipped) != (expected == Outcome::skipped) ||
          !std::ranges::includes(real.reach.reached, run.reach.reached))
        return false;
      measured.steady = count == 0 || run.counts == measured.counts;
      record_run(measured, run);
      if (!run.ok()) suite_of(index).failure = run.summary + ":\n" + std::string(last_lines(run.output, 40));
    }
    measured.health = expected == Outcome::failed ? Health::failing : Health::good;
    unit = std::move(measured);
    Suite& suite = suite_of(index);
    suite.skipped = expected == Outcome::skipped;
    suite.leaves_files = true;
    suite.startup_reach = {};
    suite.startup_counts.clear();
    observer_.detail(unit.description.id +
                     " is run by CTest itself, where it acts otherwise than in CMutate");
    return true;
  }

  std::vector<std::size_t> earlier_tests_that_leave_files(UnitIndex unit) {
    std::vector<std::size_t> tests;
    for (UnitIndex earlier = 0; earlier < unit; ++earlier)
      if (suite_of(earlier).leaves_files && !suite_of(earlier).hangs)
        tests.push_back(baseline_.units[earlier].test);
    return tests;
  }

  /// The driver's run does not show which test reached such code, so every test that may have is given it.
  void add_reach_in_order(const Batch& units, const TestRunResult& real) {
    std::set<std::uint32_t> reached;
    std::set<std::uint32_t> infected;
    std::set<std::uint32_t> counted;
    for (const UnitIndex index : units) {
      const MeasuredUnit& unit = baseline_.units[index];
      reached.insert(unit.reach.reached.begin(), unit.reach.reached.end());
      infected.insert(unit.reach.infected.begin(), unit.reach.infected.end());
      if (!unit.steady) infected.insert(unit.reach.reached.begin(), unit.reach.reached.end());
      for (const CounterUse& use : unit.counts) counted.insert(use.counter);
    }
    TestRunResult extra{
        .reach = {without(real.reach.reached, reached), without(real.reach.infected, infected)}};
    std::ranges::copy_if(real.counts, std::back_inserter(extra.counts),
                         [&](const CounterUse& use) { return !counted.contains(use.counter); });
    if (extra.reach.reached.empty() && extra.reach.infected.empty() && extra.counts.empty()) return;

    Batch suspects;
    bool after_files = false;
    for (const UnitIndex unit : units) {
      if (after_files || !baseline_.units[unit].steady || baseline_.units[unit].health != Health::good)
        suspects.push_back(unit);
      after_files |= suite_of(unit).leaves_files;
    }
    const auto is_failing = [&](UnitIndex unit) { return baseline_.units[unit].health == Health::failing; };
    for (const UnitIndex unit : std::ranges::all_of(suspects, is_failing) ? units : suspects) {
      record_run(baseline_.units[unit], extra);
      suite_of(unit).depends_on_order |= baseline_.units[unit].steady;
    }
  }

  const BaselineOptions& options_;
  Baseline& baseline_;
  Observer& observer_;
  SandboxRunner runner_;
};

} // namespace

void check_against_driver(SandboxPool& pool, const TestList& list, const BaselineOptions& options,
                          Baseline& baseline, Observer& observer) {
  DriverCheck(pool, list, options, baseline, observer).run();
}

} // namespace cmutate
