#pragma once

#include "engine/execute/scheduler.hpp"

#include <chrono>

namespace cmutate {

/// Tests the chosen jobs, on this machine or on a cluster, and gives the results to the sink.
using Executor = std::function<void(const JobIndices& chosen, const ResultSink& sink)>;

/// When to stop early and leave the remaining mutants pending.
struct StopRule {
  std::optional<std::uint64_t> most_survivors;
  /// In seconds from `start`.
  std::optional<double> time_budget;
  std::chrono::steady_clock::time_point start;

  /// Of the time budget, if there is one. Negative once it is spent.
  std::optional<double> seconds_left() const;
  bool is_out_of_time() const { return seconds_left().value_or(1) <= 0; }
  /// The words that follow "Stopped". Empty if the run is to go on.
  std::string reason_to_stop(std::uint64_t survivors) const;
};

/// Receives each result that changes a mutant's verdict. A pending one withdraws the verdict,
/// or says that the mutant has passed so far.
using RecordResult = std::function<void(const MutantJob& job, const JobResult& result)>;

/// Tests the jobs that the plan does not reuse, and adds their runs to `work`. If a test turns out flaky, the
/// verdicts that depend on it are withdrawn, reused ones too, and tested again. They are withdrawn however
/// this function ends.
void execute_plan(const RunPlan& plan, const Executor& executor, const FlakinessTracker& flakiness,
                  const StopRule& stop_rule, const RecordResult& record, WorkDone& work, Observer& observer);

} // namespace cmutate
