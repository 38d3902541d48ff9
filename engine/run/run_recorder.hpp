#pragma once

#include "engine/model/run_plan.hpp"
#include "engine/run/branch.hpp"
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
  bool is_merged() const { return carried_.has_value(); }
  /// Compares the results with the branch's base, and reports only the branch's part of them as the run's
  /// own.
  void keep_to(const Branch& branch) { branch_ = &branch; }
  /// The run that `--compare-to` names, or null.
  const RunRecords* named_base() const { return compared_to_ ? &*compared_to_ : nullptr; }
  /// The subjects that the results have, with the carried ones.
  std::set<std::string> subjects() const;
  /// Makes the carried results pending that one of these units killed.
  void withdraw_carried_kills(const std::set<std::string>& units);

  /// The results of this run's scope alone.
  Results& results() { return results_; }
  /// By the mutant's position in the scope.
  MutantStatus& status(std::size_t index) { return *statuses_[index]; }

  void save_checkpoint() { save({}); }
  /// Saves the results, and adds the run to the history unless it is a shard or only tests earlier survivors.
  RunOutcome finish(const RunOrigin& origin);

private:
  void announce_survivor(std::size_t index);
  /// With an origin, the run goes into the history's list.
  std::vector<Path> save(const std::optional<RunOrigin>& origin);

  const ResultStore& store_;
  const Settings& settings_;
  RunMonitor& monitor_;
  std::optional<RunRecords> compared_to_;
  const Branch* branch_ = nullptr;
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
