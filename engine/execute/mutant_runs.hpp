#pragma once

#include "engine/execute/flakiness_tracker.hpp"
#include "engine/execute/test_runner.hpp"
#include "engine/model/run_plan.hpp"

namespace cmutate {

/// A canary is a change whose verdict is known: `harmless` must survive, and `trap` crashes at the switch.
enum class Canary { none, harmless, trap };

/// Where and how a mutant is put in place.
struct MutantSetup {
  unsigned worker = 0;
  /// Set if the mutant is a real edit, which this builder has written. Otherwise its switch is used.
  EditBuilder* builder = nullptr;
  /// Runs on one edit share its files by default, since fresh files take another build. This gives each run
  /// fresh ones.
  bool renews_files = false;
  Canary canary = Canary::none;
};

/// Builds and runs tests with one mutant in place, and collects the lane, log and counters for its result.
class MutantRuns {
public:
  /// The runs are counted in `work`.
  MutantRuns(TestRunner& runner, FlakinessTracker& flakiness, const MutantJob& job, const MutantSetup& setup,
             JobWork& work);

  TestRunResult run(const Batch& batch, double wall_time_factor = 1, bool alone = false);
  /// Gives the same result as `run`, but sooner if one case of the batch hangs.
  TestRunResult run_with_tight_limits_first(const Batch& batch);
  /// True if the unit fails in any of `runs` runs with the switch off. Always false for a real edit.
  bool fails_unmutated(UnitIndex unit, unsigned runs);
  void note_retry() { work_.was_retried = true; }

  /// False if the run never reached the mutant, which then cannot have caused a failure.
  bool may_blame_mutant(const TestRunResult& result) const;
  /// For a real edit, builds what the test needs. With no test, builds what all chosen tests need.
  std::optional<BuildFailure> build(std::optional<std::size_t> test);

  /// Makes this the deciding run: only its log and counters go into the result.
  void set_killer(UnitIndex killer, const TestRunResult& result);
  JobResult finish(MutantOutcome outcome);
  /// For a real edit: the batches that ran before the killer, and then the killer alone.
  std::vector<Batch> runs_up_to(UnitIndex killer) const;

  const MutantJob& job() const { return job_; }
  bool is_edit() const { return setup_.builder != nullptr; }

private:
  TestRun test_run_for(const Batch& batch, double wall_time_factor) const;
  TestRunResult run_and_log(const TestRun& test_run);
  TestRunResult run_confined(TestRun test_run);
  /// Undoes what builds and runs have written, and makes the edit again.
  void rewrite_edit();
  /// The same, and builds the edit for this test.
  void rebuild_edit(std::size_t test);
  std::optional<BuildFailure> confirm_failed_step(const std::vector<std::string>& targets) const;
  void note_counters(const TestRunResult& result);
  void add_to_log(const Batch& batch, const TestRunResult& result);
  void shorten_log();

  TestRunner& runner_;
  const Baseline& baseline_;
  FlakinessTracker& flakiness_;
  const MutantJob& job_;
  const JobSettings& settings_;
  MutantSetup setup_;
  JobWork& work_;
  JobResult result_;
  std::vector<Batch> edit_runs_;
  /// Why an edit that had been built could not be built again.
  std::optional<std::string> rebuild_failure_;
};

} // namespace cmutate
