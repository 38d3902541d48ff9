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
  /// Asked with the expected seconds of the runs that would confirm a survivor. If it returns true, they are
  /// left to the caller.
  std::function<bool(double seconds)> defers_confirmation;
  /// Asked with the expected seconds of a slow whole test, before that checks the kill of one of its cases.
  std::function<bool(double seconds)> affords_whole_test;
};

/// Writes the job's real edit, or turns its switch on for the compiler.
void apply_edit(const MutantJob& job, EditBuilder& builder);

/// Builds and runs tests with one mutant in place, and collects the lane, log and counters for its result.
class MutantRuns {
public:
  /// The runs are counted in `work`.
  MutantRuns(TestRunner& runner, FlakinessTracker& flakiness, const MutantJob& job, MutantSetup setup,
             JobWork& work);

  TestRunResult run(const Batch& batch, double wall_time_factor = 1, bool alone = false);
  /// Gives the same result as `run`, but sooner if one case of the batch hangs.
  TestRunResult run_with_tight_limits_first(const Batch& batch);
  /// Has the driver run these whole tests. An edit starts from fresh files.
  TestRunResult run_in_order(const Batch& tests, RunKind kind);
  /// The same with no mutant. It undoes an edit.
  TestRunResult run_in_order_unmutated(const Batch& tests);
  /// True if the program of this discovered test lists other cases with the mutant than without.
  bool changes_case_list(UnitIndex unit);
  /// True if the unit fails in any of `runs` runs with the switch off. Always false for a real edit.
  bool fails_unmutated(UnitIndex unit, unsigned runs);
  void note_retry() { work_.was_retried = true; }

  /// False if the run never reached the mutant, which then cannot have caused a failure.
  bool may_blame_mutant(const TestRunResult& result) const;
  /// For a real edit, builds what all chosen tests need: by hand, no test runs unless all of that builds.
  std::optional<BuildFailure> build();

  /// Makes this the deciding run: only its log and counters go into the result. `after` are the tests of a
  /// run in the driver's order.
  void set_killer(UnitIndex killer, const TestRunResult& result, const Batch& after = {});
  JobResult finish(MutantOutcome outcome, std::vector<Batch> unconfirmed);
  /// For a real edit: the batches that ran before the killer, and then the killer alone.
  std::vector<Batch> runs_up_to(UnitIndex killer) const;

  const MutantJob& job() const { return job_; }
  const MutantSetup& setup() const { return setup_; }
  bool has_left_files() const { return has_left_files_; }
  bool is_edit() const { return setup_.builder != nullptr; }

private:
  TestRun test_run_for(const Batch& batch, double wall_time_factor) const;
  TestRunResult run_and_log(const TestRun& test_run);
  TestRunResult run_confined(TestRun test_run);
  /// Undoes what builds and runs have written, and makes the edit again.
  void rewrite_edit();
  /// The same, and builds the edit.
  void rebuild_edit();
  std::optional<BuildFailure> confirm_failed_step();
  void note_evidence(const TestRunResult& result);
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
  /// What the edit's builds read, if a step of theirs runs the mutant.
  RunInputs build_inputs_;
  std::vector<Batch> edit_runs_;
  bool has_left_files_ = false;
  /// Why an edit that had been built could not be built again.
  std::optional<std::string> rebuild_failure_;
};

} // namespace cmutate
