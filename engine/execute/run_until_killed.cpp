#include "engine/execute/run_until_killed.hpp"

#include "engine/execute/confirm_kill.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cmutate {
namespace {

class KillSearch {
public:
  KillSearch(MutantRuns& runs, FlakinessTracker& flakiness, const Baseline& baseline)
      : runs_(runs), flakiness_(flakiness), baseline_(baseline), job_(runs.job()),
        status_{.covered_by = job_.choice.covering, .chosen_by = job_.choice.rule} {}

  JobResult run(const BatchPlanner& planner, std::span<const UnitIndex> likely_killers) {
    const UnitChoice& choice = runs_.is_edit() && job_.if_not_killed ? *job_.if_not_killed : job_.choice;
    const std::vector<UnitIndex> units = flakiness_.able_to_kill(planner.with_quick_cases(choice.to_run));
    const bool decided = decided_by(planner.plan(units, likely_killers)) ||
                         (job_.settings->confirm_survivors && decided_by(whole_tests())) ||
                         build_decides(std::nullopt);
    if (!decided && denied_failure_) decide(Verdict::runtime_error, *denied_failure_);
    if (!decided && !denied_failure_) conclude_undetected(units.empty());
    return runs_.result_with(std::move(status_));
  }

private:
  /// The whole test that a unit is part of, if that can kill.
  std::optional<UnitIndex> usable_whole(UnitIndex unit) const {
    const std::optional<UnitIndex> whole = baseline_.suites[baseline_.units[unit].test].whole;
    return whole && flakiness_.can_kill(*whole) ? whole : std::nullopt;
  }

  std::vector<Batch> whole_tests() const {
    std::set<Batch> wholes;
    for (const UnitIndex unit : job_.choice.covering)
      if (const std::optional<UnitIndex> whole = usable_whole(unit)) wholes.insert({*whole});
    return {wholes.begin(), wholes.end()};
  }

  void conclude_undetected(bool nothing_ran) {
    const std::vector<UnitIndex>& covering = job_.choice.covering;
    if (covering.empty())
      decide(job_.choice.if_uncovered, "");
    else if (flakiness_.able_to_kill(covering).empty())
      decide(Verdict::neutral, "only tests that fail or are flaky with no mutant on run it");
    else if (harmless_denial_)
      decide(Verdict::survived, *harmless_denial_);
    else
      decide(Verdict::survived,
             nothing_ran ? "in every test that runs it, it gives the same value as the original" : "");
  }

  bool decided_by(const std::vector<Batch>& batches) {
    return std::ranges::any_of(batches, [&](const Batch& batch) {
      const std::size_t test = baseline_.units[batch.front()].test;
      return !passed_whole_.contains(test) && (build_decides(test) || batch_decides(batch));
    });
  }

  bool build_decides(std::optional<std::size_t> test) {
    std::optional<BuildFailure> failure = runs_.build(test);
    return failure && decide(failure->verdict, std::move(failure->reason));
  }

  bool batch_decides(const Batch& batch) {
    TestRunResult result = runs_.run_screened(batch);
    status_.tests_completed += static_cast<std::uint32_t>(batch.size());
    if (result.fine()) {
      for (const UnitIndex unit : batch) ++flakiness_.record(unit).consistent_runs;
      if (!baseline_.units[batch.front()].part) passed_whole_.insert(baseline_.units[batch.front()].test);
      if (result.denial)
        harmless_denial_ = fmt::format("{} passes, {} {}", baseline_.units[batch.front()].description.test,
                                       was_not_allowed, result.denial->text);
      return false;
    }
    if (result.status == RunStatus::denied) return denied_batch_decides(batch, result);
    if (result.status == RunStatus::misfit)
      return decide(Verdict::compile_error, "it does not compile in an instantiation of its template");
    if (result.status == RunStatus::broken) return give_up(batch.front(), result);

    const bool one_case_hung = ran_out(result) && result.failed_case;
    if (result.status == RunStatus::incomplete || (batch.size() > 1 && !one_case_hung))
      return doubtful_batch_decides(batch, result);
    const UnitIndex unit = result.failed_case.value_or(batch.front());
    return failure_decides(unit, std::move(result), /*seen_before=*/false);
  }

  /// A failure after a denial is no kill, but another test or case may still fail without one.
  bool denied_batch_decides(const Batch& batch, const TestRunResult& result) {
    if (!denied_failure_) denied_failure_ = describe(result.failed_case.value_or(batch.front()), result);
    return batch.size() > 1 &&
           std::ranges::any_of(batch, [&](UnitIndex unit) { return batch_decides({unit}); });
  }

  /// The baseline vouches for each case alone and for the whole, but for no other set of cases. Nor does a
  /// run in which the chosen cases did not execute say anything.
  bool doubtful_batch_decides(const Batch& batch, const TestRunResult& result) {
    if (batch.size() > 1 && result.failed_case && result.status != RunStatus::incomplete) {
      TestRunResult alone = runs_.run({*result.failed_case});
      if (alone.status == result.status &&
          failure_decides(*result.failed_case, std::move(alone), /*seen_before=*/true))
        return true;
    }
    if (const std::optional<UnitIndex> whole = usable_whole(batch.front())) return batch_decides({*whole});
    if (batch.size() == 1) return give_up(batch.front(), result);
    return std::ranges::any_of(
        batch, [&](UnitIndex unit) { return flakiness_.can_kill(unit) && batch_decides({unit}); });
  }

  bool failure_decides(UnitIndex unit, TestRunResult first, bool seen_before) {
    const std::optional<TestRunResult> result =
        confirm_kill(runs_, flakiness_, baseline_.units[unit], unit, std::move(first), seen_before);
    if (!result) return false;
    if (result->status == RunStatus::broken) return give_up(unit, *result);
    if (result->status == RunStatus::denied) return denied_batch_decides({unit}, *result);
    runs_.rest_on(unit, *result);
    status_.killed_by = unit;
    if (std::ranges::count(status_.covered_by, unit) == 0) status_.covered_by.push_back(unit);
    return decide(result->status == RunStatus::hung ? Verdict::timeout : Verdict::killed,
                  describe(unit, *result));
  }

  bool give_up(UnitIndex unit, const TestRunResult& result) {
    return decide(Verdict::runtime_error, describe(unit, result));
  }

  bool decide(Verdict verdict, std::string reason) {
    status_.verdict = verdict;
    status_.reason = std::move(reason);
    return true;
  }

  std::string describe(UnitIndex unit, const TestRunResult& result) const {
    return baseline_.units[unit].description.id + " " + result.summary;
  }

  MutantRuns& runs_;
  FlakinessTracker& flakiness_;
  const Baseline& baseline_;
  const MutantJob& job_;
  MutantStatus status_;
  /// The tests that have passed whole, and so need no more of their cases run.
  std::set<std::size_t> passed_whole_;
  /// What became of a run in which something was denied: one that did not pass, and one that did.
  std::optional<std::string> denied_failure_;
  std::optional<std::string> harmless_denial_;
};

} // namespace

JobResult run_until_killed(MutantRuns& runs, FlakinessTracker& flakiness, const Baseline& baseline,
                           const BatchPlanner& planner, std::span<const UnitIndex> likely_killers) {
  return KillSearch(runs, flakiness, baseline).run(planner, likely_killers);
}

} // namespace cmutate
