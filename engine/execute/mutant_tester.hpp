#pragma once

#include "engine/execute/mutant_runs.hpp"

namespace cmutate {

/// Tests one mutant, by its switch or by a real edit, and tries again if a worker fails. Safe on any thread,
/// each with a slot of its own.
class MutantTester {
public:
  MutantTester(SandboxPool& pool, const TestList& list, const Baseline& baseline);

  /// `likely_killers` are tried first, in order.
  JobResult by_switch(unsigned slot, const MutantJob& job, std::span<const UnitIndex> likely_killers = {});
  JobResult by_edit(unsigned slot, const MutantJob& job, const EditRules& rules,
                    std::span<const UnitIndex> likely_killers = {});
  /// Like `by_switch`, but no failure is put down to chance, and with `trap` the program dies at the switch.
  JobResult as_canary(const MutantJob& job, bool trap);

  /// Runs a unit with no mutant on, and takes it for flaky if it no longer passes.
  void check_again(unsigned slot, UnitIndex unit, const LimitSettings& settings);

  /// Whether a passing, steady test reached this mutant in the baseline.
  bool reaches(const MutantJob& job) const;
  void mark_flaky(UnitIndex unit) { flakiness_.record(unit).flaky = true; }
  const Baseline& baseline() const { return baseline_; }
  const FlakinessTracker& flakiness() const { return flakiness_; }
  const BatchPlanner& planner() const { return planner_; }
  SandboxPool& pool() const { return runner_.pool(); }

private:
  JobResult test_switch(const MutantJob& job, const MutantSetup& setup,
                        std::span<const UnitIndex> likely_killers);
  /// Whether, with no mutant on, the last of these fails amid the files that the others leave.
  bool fails_after_others(unsigned slot, const std::vector<Batch>& batches, const LimitSettings& settings);
  TestRun control_run(const Batch& batch, const LimitSettings& settings) const;
  JobResult with_retries(const MutantJob& job, const std::function<JobResult()>& attempt);

  const Baseline& baseline_;
  TestRunner runner_;
  BatchPlanner planner_;
  FlakinessTracker flakiness_;
};

} // namespace cmutate
