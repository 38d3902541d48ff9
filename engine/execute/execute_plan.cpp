#include "engine/execute/execute_plan.hpp"

#include "engine/support/text.hpp"

#include <fmt/core.h>

namespace cmutate {
namespace {

/// The verdict that each job has so far.
class Progress {
public:
  Progress(const RunPlan& plan, const RecordResult& record, WorkDone& work)
      : jobs_(plan.jobs), states_(plan.jobs.size()), record_(record), work_(work) {
    for (const auto& [index, result] : plan.reused)
      states_[index] = {result.verdict(), result.killer, result.outcome.cause == Cause::failure_recorded};
  }

  void take(std::size_t index, const JobResult& result) {
    State& state = states_[index];
    work_.test_runs += result.work.test_runs;
    work_.hang_seconds += result.work.hang_seconds;
    if (result.work.was_retried && !std::exchange(state.was_retried, true)) ++work_.retried_mutants;
    has_run_a_test_ |= result.work.test_runs > 0 || result.outcome.lane != Lane::none;
    if (result.outcome.cause == Cause::not_run && state.verdict == Verdict::pending) return;
    if (result.verdict() == Verdict::survived) ++survivors_;
    state.verdict = result.verdict();
    state.killer = result.killer;
    state.stopped_early = result.outcome.cause == Cause::failure_recorded;
    record_(jobs_[index], result);
  }

  /// Withdraws the kills by flaky units, and the survivors that no reliable unit covers any more.
  void withdraw_flaky_verdicts(const FlakinessTracker& flakiness) {
    for (std::size_t index = 0; index < jobs_.size(); ++index) {
      const State& state = states_[index];
      const std::vector<UnitIndex>& covering = jobs_[index].choice.covering;
      const bool is_unfounded = state.killer
                                    ? flakiness.turned_out_flaky(*state.killer) ||
                                          (state.stopped_early && flakiness.tolerates_failures(*state.killer))
                                    : state.verdict == Verdict::survived && !covering.empty() &&
                                          flakiness.able_to_kill(covering).empty();
      if (is_unfounded) take(index, {});
    }
  }

  JobIndices pending() const {
    JobIndices indices;
    for (std::size_t index = 0; index < states_.size(); ++index)
      if (states_[index].verdict == Verdict::pending) indices.push_back(index);
    return indices;
  }

  /// Survivors found in this run. Reused ones do not count.
  std::uint64_t survivors() const { return survivors_; }
  bool has_run_a_test() const { return has_run_a_test_; }

private:
  struct State {
    Verdict verdict = Verdict::pending;
    std::optional<UnitIndex> killer;
    bool stopped_early = false;
    bool was_retried = false;
  };

  const std::vector<MutantJob>& jobs_;
  std::vector<State> states_;
  const RecordResult& record_;
  WorkDone& work_;
  std::uint64_t survivors_ = 0;
  bool has_run_a_test_ = false;
};

} // namespace

std::optional<double> StopRule::seconds_left() const {
  if (!time_budget) return std::nullopt;
  return *time_budget - std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

std::string StopRule::reason_to_stop(std::uint64_t survivors) const {
  if (most_survivors && survivors >= *most_survivors) return "after " + counted(survivors, "survivor");
  return is_out_of_time() ? "because the time budget is spent" : "";
}

void execute_plan(const RunPlan& plan, const Executor& executor, const FlakinessTracker& flakiness,
                  const StopRule& stop_rule, const RecordResult& record, WorkDone& work, Observer& observer) {
  Progress progress(plan, record, work);
  const auto reason_to_stop = [&] { return stop_rule.reason_to_stop(progress.survivors()); };
  const ResultSink sink = [&](std::size_t index, const JobResult& result) {
    progress.take(index, result);
    // Verdicts that need no test are not stored, so a run that ends after those alone would get nowhere.
    return reason_to_stop().empty() || (progress.survivors() == 0 && !progress.has_run_a_test());
  };

  for (JobIndices chosen = plan.to_run;; chosen = progress.pending()) {
    const std::size_t marked_before = flakiness.marked_count();
    observer.enter_phase("mutants");
    try {
      executor(chosen, sink);
    } catch (...) {
      progress.withdraw_flaky_verdicts(flakiness);
      throw;
    }
    if (flakiness.marked_count() == marked_before) break;
    progress.withdraw_flaky_verdicts(flakiness);
    if (!reason_to_stop().empty()) break;
    observer.note("Running again what unreliable failures decided");
  }

  for (const UnitIndex unit : flakiness.flaky_units())
    observer.warn(
        fmt::format("the test {} turned out to be flaky, so it kills nothing", flakiness.id_of(unit)));
  if (const std::size_t left = progress.pending().size(); left > 0)
    observer.note(fmt::format("Stopped {}, with {} pending. The next run goes on from here.",
                              reason_to_stop(), counted(left, "mutant")));
}

} // namespace cmutate
