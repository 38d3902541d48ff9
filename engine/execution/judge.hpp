#pragma once

#include "engine/execution/mutant_runs.hpp"

namespace cmutate {

/// Gives a candidate a hearing in one lane, and another if a worker fails. Safe on any thread, each with a
/// slot of its own.
class Judge {
public:
  Judge(SandboxPool& pool, const TestList& list, const Baseline& baseline);

  /// `likely_killers` are tried first, in order.
  Ruling by_switch(unsigned slot, const Candidate& candidate, std::span<const UnitIndex> likely_killers = {});
  Ruling by_edit(unsigned slot, const Candidate& candidate, const EditRules& rules,
                 std::span<const UnitIndex> likely_killers = {});
  /// Like `by_switch`, but no failure is put down to chance, and with `trap` the program dies at the switch.
  Ruling as_canary(const Candidate& candidate, bool trap);

  /// Runs a unit with no mutant on, and takes it for flaky if it no longer passes.
  void check_again(unsigned slot, UnitIndex unit, const LimitSettings& settings);

  /// Whether one of its units that can kill came to its switch in the baseline.
  bool reaches(const Candidate& candidate) const;
  void mark_flaky(UnitIndex unit) { standings_.record(unit).flaky = true; }
  const Baseline& baseline() const { return baseline_; }
  const Standings& standings() const { return standings_; }
  const BatchPlanner& planner() const { return planner_; }
  SandboxPool& pool() const { return runner_.pool(); }

private:
  Ruling hear_switch(const Candidate& candidate, const Staging& staging,
                     std::span<const UnitIndex> likely_killers);
  /// Whether, with no mutant on, the last of these fails amid the files that the others leave.
  bool fails_after_others(unsigned slot, const std::vector<Batch>& batches, const LimitSettings& settings);
  Trial control_trial(const Batch& batch, const LimitSettings& settings) const;
  Ruling with_retries(const Candidate& candidate, const std::function<Ruling()>& attempt);

  const Baseline& baseline_;
  TrialRunner runner_;
  BatchPlanner planner_;
  Standings standings_;
};

} // namespace cmutate
