#pragma once

#include "engine/execute/edit_builder.hpp"
#include "engine/execute/flakiness_tracker.hpp"
#include "engine/execute/mutant_job.hpp"
#include "engine/execute/test_runner.hpp"

namespace cmutate {

enum class Canary { none, harmless, trap };

/// How a mutant is put in place.
struct MutantSetup {
  unsigned slot = 0;
  /// With an editor that has written it, the mutant is a real edit; without, its switch.
  EditBuilder* builder = nullptr;
  /// The runs for one edit share its files, since fresh ones take another build. With this they get that.
  bool renews_files = false;
  Canary canary = Canary::none;
};

/// Whether it was stopped for its loops or its CPU time, which no busy machine can cause.
inline bool ran_out(const TestRunResult& result) {
  return result.status == RunStatus::hung && result.ending != Ending::over_wall_time;
}

/// Runs tests with one mutant on, and gathers the lane, the log and the counters of its result.
class MutantRuns {
public:
  MutantRuns(TestRunner& runner, FlakinessTracker& flakiness, const MutantJob& job, const MutantSetup& setup);

  /// `patience` stretches the wall time.
  TestRunResult run(const Batch& batch, double patience = 1, bool alone = false);
  /// The same outcome as `run`, but a batch in which one case hangs ends sooner.
  TestRunResult run_screened(const Batch& batch);
  /// Whether the unit fails in any of these runs with the switch off. A real edit cannot be switched off.
  bool fails_unmutated(UnitIndex unit, unsigned runs);

  /// False if the run never came to the mutant.
  bool blames_mutant(const TestRunResult& result) const;
  /// For a real edit, builds what the test needs, or with no test all that the chosen ones do.
  std::optional<BuildFailure> build(std::optional<std::size_t> test);

  /// From now on the result rests on this run alone.
  void rest_on(UnitIndex killer, const TestRunResult& result);
  JobResult result_with(MutantStatus status);
  /// For a real edit: the runs that came before the killer's own, and then that.
  std::vector<Batch> runs_up_to(UnitIndex killer) const;

  const MutantJob& job() const { return job_; }
  bool is_edit() const { return setup_.builder != nullptr; }

private:
  TestRun test_run_for(const Batch& batch, double patience) const;
  TestRunResult run_and_log(const TestRun& test_run);
  TestRunResult run_confined(TestRun test_run);
  /// Both undo what builds and runs have written. The second also builds the edit again for this test.
  void write_edit_afresh();
  void renew_edit(std::size_t test);
  /// Builds again, and then without the edit. Nothing if the second build succeeds.
  std::optional<BuildFailure> confirm_failed_step(const std::vector<std::string>& targets);
  void note_counters(const TestRunResult& result);
  void add_to_log(const Batch& batch, const TestRunResult& result);
  void shorten_log();

  TestRunner& runner_;
  const Baseline& baseline_;
  FlakinessTracker& flakiness_;
  const MutantJob& job_;
  const Settings& settings_;
  MutantSetup setup_;
  JobResult job_result_;
  std::vector<Batch> edit_runs_;
  /// Why an edit that had been built could not be built once more.
  std::optional<std::string> rebuild_failure_;
};

} // namespace cmutate
