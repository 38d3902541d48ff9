#pragma once

#include "engine/model/run_plan.hpp"
#include "engine/run/run.hpp"
#include "engine/run/run_monitor.hpp"
#include "engine/store/comparison.hpp"
#include "engine/store/merge_results.hpp"
#include "engine/store/result_store.hpp"

namespace cmutate {

/// Collects a run's results as they come in, and saves them to the store together with the carried ones.
class RunRecorder {
public:
  /// Loads the run that the settings compare to, so that a wrong name stops the run before it begins.
  RunRecorder(const ResultStore& store, const Settings& settings, RunMonitor& monitor);

  /// `results` are from `initial_results`.
  void start(Results results);
  /// Records each job's tests, and the verdicts that are reused.
  void record_plan(const RunPlan& plan);
  /// Also stores the result's log.
  void record(const MutantJob& job, const JobResult& result);
  void merge_with(CarriedResults carried) { carried_ = std::move(carried); }
  /// Makes the carried results pending that one of these units killed.
  void withdraw_carried_kills(const std::set<std::string>& units);

  /// The results of this run's scope alone.
  Results& results() { return results_; }
  /// By the mutant's position in the scope.
  MutantStatus& status(std::size_t index) { return *statuses_[index]; }

  void save_checkpoint() { save({}); }
  /// Saves the results, and adds the run to the trend unless it is a shard or only tests earlier survivors.
  RunOutcome finish(const std::function<std::string()>& current_revision);

private:
  void announce_survivor(std::size_t index);
  /// With a revision, the run goes into the trend.
  std::vector<Path> save(const std::optional<std::string>& revision);

  const ResultStore& store_;
  const Settings& settings_;
  RunMonitor& monitor_;
  std::optional<RunRecords> compared_to_;
  Results results_;
  std::vector<MutantStatus*> statuses_;
  std::optional<CarriedResults> carried_;
  bool announces_survivors_ = false;
};

/// Decides when a run saves what it has.
class CheckpointTimer {
public:
  explicit CheckpointTimer(const CheckpointSettings& settings) : settings_(settings) {}

  /// Calls `save_verdicts` when a checkpoint is due. It calls `save_results` too, unless that would take over
  /// a twentieth of the run: the reports grow with the project, and so does the number of checkpoints.
  void count_verdict(const std::function<void()>& save_verdicts, const std::function<void()>& save_results);

private:
  using Clock = std::chrono::steady_clock;

  CheckpointSettings settings_;
  Clock::time_point last_checkpoint_ = Clock::now();
  Clock::time_point next_results_;
  std::uint64_t since_checkpoint_ = 0;
};

} // namespace cmutate
