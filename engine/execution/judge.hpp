#pragma once

#include "engine/execution/candidate.hpp"
#include "engine/execution/editor.hpp"
#include "engine/execution/trial.hpp"
#include "engine/execution/unit_records.hpp"

#include <mutex>

namespace cmutate {

/// The one place where runs of tests become verdicts. Safe on any thread, each with a slot of its own.
class Judge {
public:
  Judge(SandboxPool& pool, const TestList& list, const Baseline& baseline);

  /// `likely_killers` are tried first, in order.
  Ruling by_switch(unsigned slot, const Candidate& candidate, std::span<const UnitIndex> likely_killers = {});
  Ruling by_edit(unsigned slot, const Candidate& candidate, const EditRules& rules,
                 std::span<const UnitIndex> likely_killers = {});
  /// Like `by_switch`, but no failure is put down to chance, and with `trap` the program dies at the switch.
  Ruling as_canary(const Candidate& candidate, bool trap);

  /// Runs a unit with no mutant on, and takes it for flaky if it no longer passes. Its kills may be due to
  /// something that broke meanwhile, such as a database or a full disk.
  void check_again(unsigned slot, UnitIndex unit, const LimitSettings& settings);

  /// Those of the units that pass with no mutant on.
  std::vector<UnitIndex> able_to_kill(std::vector<UnitIndex> units) const;
  /// Whether one of its units that can kill came to its switch in the baseline.
  bool reaches(const Candidate& candidate) const;
  bool turned_out_flaky(UnitIndex unit) const { return records_[unit].flaky; }
  const BatchPlanner& planner() const { return planner_; }
  SandboxPool& pool() const { return runner_.pool(); }
  /// Adds its counts of runs, retries and hangs.
  void account(WorkDone& work) const;

private:
  class Hearing;
  enum class Canary { none, harmless, trap };

  bool can_kill(UnitIndex unit) const;
  /// Whether, with no mutant on, the last of these fails amid the files that the others leave.
  bool fails_after_others(unsigned slot, const std::vector<Batch>& batches, const LimitSettings& settings);
  Trial control_trial(const Batch& batch, const LimitSettings& settings) const;
  Ruling with_retries(const Candidate& candidate, const std::function<Ruling()>& attempt);
  void note_retry(const Candidate& candidate);

  const Baseline& baseline_;
  TrialRunner runner_;
  BatchPlanner planner_;
  std::vector<UnitRecord> records_;
  std::atomic<std::uint64_t> test_runs_ = 0;
  std::atomic<double> hang_seconds_ = 0;
  mutable std::mutex retried_mutex_;
  std::set<const Mutant*> retried_;
};

} // namespace cmutate
