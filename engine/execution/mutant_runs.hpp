#pragma once

#include "engine/execution/candidate.hpp"
#include "engine/execution/editor.hpp"
#include "engine/execution/standings.hpp"
#include "engine/execution/trial.hpp"

namespace cmutate {

enum class Canary { none, harmless, trap };

/// How a mutant is put in place.
struct Staging {
  unsigned slot = 0;
  /// With an editor that has written it, the mutant is a real edit; without, its switch.
  Editor* editor = nullptr;
  /// The runs for one edit share its files, since fresh ones take another build. With this they get that.
  bool renews_files = false;
  Canary canary = Canary::none;
};

/// Whether it was stopped for its loops or its CPU time, which no busy machine can cause.
inline bool ran_out(const TrialResult& result) {
  return result.finding == Finding::hung && result.ending != Ending::over_wall_time;
}

/// Runs tests with one mutant on, and gathers the lane, the log and the counters of its ruling.
class MutantRuns {
public:
  MutantRuns(TrialRunner& runner, Standings& standings, const Candidate& candidate, const Staging& staging);

  /// `patience` stretches the wall time.
  TrialResult run(const Batch& batch, double patience = 1, bool alone = false);
  /// The same outcome as `run`, but a batch in which one case hangs ends sooner.
  TrialResult run_screened(const Batch& batch);
  /// Whether the unit fails in any of these runs with the switch off. A real edit cannot be switched off.
  bool fails_unmutated(UnitIndex unit, unsigned runs);

  /// False if the run never came to the mutant.
  bool blames_mutant(const TrialResult& result) const;
  /// For a real edit, builds what the test needs, or with no test all that the chosen ones do.
  std::optional<BuildFailure> build(std::optional<std::size_t> test);

  /// From now on the ruling rests on this run alone.
  void rest_on(UnitIndex killer, const TrialResult& result);
  Ruling ruling_with(Judgement judgement);
  /// For a real edit: the runs that came before the killer's own, and then that.
  std::vector<Batch> runs_up_to(UnitIndex killer) const;

  const Candidate& candidate() const { return candidate_; }
  bool is_edit() const { return staging_.editor != nullptr; }

private:
  Trial trial_for(const Batch& batch, double patience) const;
  TrialResult run_trial(const Trial& trial);
  TrialResult run_confined(Trial trial);
  /// Both undo what builds and runs have written. The second also builds the edit again for this test.
  void write_edit_afresh();
  void renew_edit(std::size_t test);
  /// Builds again, and then without the edit. Nothing if the second build succeeds.
  std::optional<BuildFailure> confirm_failed_step(const std::vector<std::string>& targets);
  void note_counters(const TrialResult& result);
  void add_to_log(const Batch& batch, const TrialResult& result);
  void shorten_log();

  TrialRunner& runner_;
  const Baseline& baseline_;
  Standings& standings_;
  const Candidate& candidate_;
  const Settings& settings_;
  Staging staging_;
  Ruling ruling_;
  std::vector<Batch> edit_runs_;
  /// Why an edit that had been built could not be built once more.
  std::optional<std::string> rebuild_failure_;
};

} // namespace cmutate
