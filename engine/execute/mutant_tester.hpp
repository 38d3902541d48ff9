#pragma once

#include "engine/execute/mutant_runs.hpp"

namespace cmutate {

/// Tests one mutant, by its switch or by a real edit, and tries again if a tool fails. Safe on any thread, as
/// long as each thread uses its own `worker`.
class MutantTester {
public:
  explicit MutantTester(TestRunner& runner)
      : runner_(runner), planner_(runner.baseline()), flakiness_(runner.baseline()) {}

  /// `likely_killers` are run first, in order.
  JobResult by_switch(unsigned worker, const MutantJob& job, std::span<const UnitIndex> likely_killers = {});
  /// The same, but once confirming survivors has taken some time, a survivor's result may list runs as
  /// `unconfirmed`.
  JobResult by_switch_deferring(unsigned worker, const MutantJob& job,
                                std::span<const UnitIndex> likely_killers);
  /// Runs the batch with all these switches on. Its limits are tight, since only a pass counts.
  TestRunResult run_together(unsigned worker, std::span<const MutantJob* const> jobs, const Batch& batch);
  JobResult by_edit(unsigned worker, const MutantJob& job, std::span<const UnitIndex> likely_killers = {},
                    unsigned parallel_builds = 1);
  /// Like `by_switch`, but every failure counts, whether or not the run reached the switch.
  JobResult as_canary(const MutantJob& job, Canary canary);

  /// Runs a unit with no mutant on, and marks it flaky if it no longer passes.
  void check_still_passes(unsigned worker, UnitIndex unit, const LimitSettings& settings);
  void mark_flaky(UnitIndex unit) { flakiness_.mark_flaky(unit); }

  const TestRunner& runner() const { return runner_; }
  const Baseline& baseline() const { return runner_.baseline(); }
  const FlakinessTracker& flakiness() const { return flakiness_; }
  const BatchPlanner& planner() const { return planner_; }

private:
  JobResult test_switch(const MutantJob& job, const MutantSetup& setup,
                        std::span<const UnitIndex> likely_killers);
  std::function<bool(double)> time_for_whole_tests();
  JobResult test_edit(unsigned worker, const MutantJob& job, std::span<const UnitIndex> likely_killers,
                      unsigned parallel_builds);
  /// True if, with no mutant on, the last batch fails when it sees the files that the others leave.
  bool fails_after_others(unsigned worker, const std::vector<Batch>& batches, const LimitSettings& settings);
  TestRun unmutated_run(const Batch& batch, const LimitSettings& settings) const;

  TestRunner& runner_;
  BatchPlanner planner_;
  FlakinessTracker flakiness_;
  /// The expected time of the confirmations that were not deferred.
  std::atomic<double> seconds_confirming_ = 0;
  std::atomic<double> seconds_checking_kills_ = 0;
};

} // namespace cmutate
