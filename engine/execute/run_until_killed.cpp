#include "engine/execute/run_until_killed.hpp"

#include "engine/execute/limits.hpp"

#include <algorithm>

namespace cmutate {
namespace {

/// The baseline's few runs miss a test that fails now and then. So until a unit has this many consistent
/// runs, each of its kills is run a second time.
constexpr unsigned runs_to_trust = 8;

/// True if the case runs code, or computes values, alone that it does not among the others. An unsteady case
/// does so by chance.
bool depends_on_other_cases(const MeasuredUnit& alone, const MeasuredUnit& whole) {
  return alone.steady && !(std::ranges::includes(whole.reach.reached, alone.reach.reached) &&
                           std::ranges::includes(whole.reach.infected, alone.reach.infected));
}

Cause cause_of_kill(const TestRunResult& result) {
  if (result.stopped_early) return Cause::failure_recorded;
  if (result.status != RunStatus::hung) return Cause::test_failed;
  if (result.spent_loop_budget) return Cause::loop_budget_spent;
  if (result.ending == Ending::deadlocked) return Cause::deadlocked;
  return result.ending == Ending::over_wall_time ? Cause::wall_time_spent : Cause::cpu_time_spent;
}

/// Each member function named `…_decides` returns true once it has settled the outcome.
class KillSearch {
public:
  KillSearch(MutantRuns& runs, FlakinessTracker& flakiness, const Baseline& baseline,
             const BatchPlanner& planner)
      : runs_(runs), flakiness_(flakiness), baseline_(baseline), planner_(planner), job_(runs.job()) {}

  JobResult run(std::span<const UnitIndex> likely_killers) {
    const UnitChoice& choice = runs_.is_edit() && job_.if_not_killed ? *job_.if_not_killed : job_.choice;
    const std::vector<UnitIndex> units = flakiness_.able_to_kill(planner_.with_quick_cases(choice.to_run));
    const bool decided =
        build_decides() || any_decides(planner_.plan(units, likely_killers)) ||
        confirmation_decides(job_.settings.confirm_survivors ? choice.covering : choice.to_run);
    if (!decided) decide_undetected(/*nothing_ran=*/units.empty());
    return runs_.finish(std::move(outcome_), std::move(unconfirmed_));
  }

private:
  /// The whole test that a unit is part of, if that can kill.
  std::optional<UnitIndex> usable_whole(UnitIndex unit) const {
    const std::optional<UnitIndex> whole = baseline_.suites[baseline_.units[unit].test].whole;
    return whole && flakiness_.can_kill(*whole) ? whole : std::nullopt;
  }

  /// The whole tests that the mutant may run, in the driver's order.
  Batch tests_in_order() const {
    Batch wholes;
    for (std::size_t test = 0; test < baseline_.suites.size(); ++test)
      if (const std::optional<UnitIndex> whole = baseline_.suites[test].whole;
          whole && flakiness_.can_kill(*whole) && (job_.allowed_tests.empty() || job_.allowed_tests[test]))
        wholes.push_back(*whole);
    return wholes;
  }

  /// The runs that must pass before a mutant that has passed these units is a survivor. A later case may see
  /// what an earlier one left in memory, and a later test what an earlier one left in a file.
  std::vector<Batch> confirmations_for(const std::vector<UnitIndex>& units) const {
    std::set<UnitIndex> wholes;
    for (const UnitIndex unit : units)
      if (const std::optional<UnitIndex> whole = usable_whole(unit)) wholes.insert(*whole);
    if (wholes.empty()) return {};
    const Batch all = tests_in_order();
    // What a mutant's own runs leave is not watched beside the files of a real edit's build.
    const bool may_have_left_files = runs_.has_left_files() || runs_.is_edit();
    const auto can_affect_others = [&](UnitIndex whole) {
      const Suite& suite = baseline_.suites[baseline_.units[whole].test];
      const bool leaves_files = suite.leaves_files || (may_have_left_files && wholes.contains(whole));
      return suite.depends_on_order || (leaves_files && whole <= *wholes.rbegin() && whole != all.back());
    };
    if (all.size() > 1 && std::ranges::any_of(all, can_affect_others)) return {all};
    std::vector<Batch> runs;
    for (const UnitIndex whole : wholes)
      if (!passed_whole_.contains(baseline_.units[whole].test)) runs.push_back({whole});
    return runs;
  }

  bool confirmation_decides(const std::vector<UnitIndex>& units) {
    const MutantSetup& setup = runs_.setup();
    const bool edit_follows = job_.if_not_killed && !runs_.is_edit();
    if (setup.canary != Canary::none || edit_follows || failure_after_denial_) return false;
    std::vector<Batch> runs = confirmations_for(units);
    double seconds = 0;
    for (const Batch& batch : runs) seconds += cost_of(baseline_, batch).wall_seconds;
    if (!runs.empty() && setup.defers_confirmation && setup.defers_confirmation(seconds)) {
      unconfirmed_ = std::move(runs);
      return false;
    }
    return std::ranges::any_of(runs, [&](const Batch& batch) {
      return batch.size() == 1 ? batch_decides(batch)
                               : order_decides(batch, RunKind::in_order, units.front());
    });
  }

  /// A failure among all tests counts if it repeats, and they pass without the mutant. `stand_in` gets the
  /// credit if the failure is no known test's.
  bool order_decides(const Batch& tests, RunKind kind, UnitIndex stand_in) {
    TestRunResult result = runs_.run_in_order(tests, kind);
    if (result.status == RunStatus::failed || result.status == RunStatus::hung)
      result = runs_.run_in_order(tests, kind);
    if (result.ok()) return false;
    const UnitIndex unit = result.failed_case.value_or(stand_in);
    if (result.status == RunStatus::denied) return decide(Cause::denied, describe(unit, result));
    if (result.status == RunStatus::does_not_compile) return decide_misfit();
    if (result.status == RunStatus::broken) return give_up(unit, result);
    if (const TestRunResult control = runs_.run_in_order_unmutated(tests); !control.ok()) {
      if (control.failed_case) flakiness_.mark_flaky(*control.failed_case);
      return give_up(control.failed_case.value_or(unit), control); // the next attempt leaves that test out
    }
    runs_.set_killer(unit, result, tests);
    return decide(cause_of_kill(result), describe(unit, result) + ", when all tests run in order");
  }

  /// If a mutant changes a program's cases, the driver's tests are out of date until a real edit is built.
  bool case_list_decides(UnitIndex unit) {
    const std::optional<std::size_t> list = baseline_.suites[baseline_.units[unit].test].case_list;
    if (!list || runs_.setup().canary != Canary::none || !compared_lists_.insert(*list).second ||
        !runs_.changes_case_list(unit))
      return false;
    if (!runs_.is_edit()) return decide(Cause::not_run);
    return order_decides(tests_in_order(), RunKind::in_order_with_new_tests, unit) ||
           decide(Cause::tests_passed);
  }

  void decide_undetected(bool nothing_ran) {
    const std::vector<UnitIndex>& covering = job_.choice.covering;
    if (failure_after_denial_)
      decide(Cause::denied, *failure_after_denial_);
    else if (covering.empty())
      decide(job_.choice.if_uncovered);
    else if (flakiness_.able_to_kill(covering).empty())
      decide(Cause::no_reliable_test);
    else if (pass_after_denial_)
      decide(Cause::tests_passed, *pass_after_denial_);
    else
      decide(nothing_ran ? Cause::same_value : Cause::tests_passed);
  }

  bool any_decides(const std::vector<Batch>& batches) {
    return std::ranges::any_of(batches, [&](const Batch& batch) {
      const std::size_t test = baseline_.units[batch.front()].test;
      return !passed_whole_.contains(test) && (case_list_decides(batch.front()) || batch_decides(batch));
    });
  }

  bool build_decides() {
    std::optional<BuildFailure> failure = runs_.build();
    return failure && decide(failure->cause, std::move(failure->detail));
  }

  bool batch_decides(const Batch& batch) {
    TestRunResult result = runs_.run_with_tight_limits_first(batch);
    outcome_.tests_completed += static_cast<std::uint32_t>(batch.size());
    if (result.ok()) {
      note_pass(batch, result);
      return false;
    }
    if (result.status == RunStatus::denied) return denied_batch_decides(batch, result);
    if (result.status == RunStatus::does_not_compile) return decide_misfit();
    if (result.status == RunStatus::broken) return give_up(batch.front(), result);

    const bool one_case_hung = result.overran() && result.failed_case;
    if (result.status == RunStatus::incomplete || (batch.size() > 1 && !one_case_hung))
      return doubtful_batch_decides(batch, result);
    const UnitIndex unit = result.failed_case.value_or(batch.front());
    return failure_decides(unit, std::move(result), /*failed_in_batch=*/false);
  }

  void note_pass(const Batch& batch, const TestRunResult& result) {
    const MeasuredUnit& first = baseline_.units[batch.front()];
    for (const UnitIndex unit : batch) ++flakiness_.record(unit).consistent_runs;
    if (!first.test_case) passed_whole_.insert(first.test);
    if (result.denial)
      pass_after_denial_ = first.description.test + " passes" + denial_clause(*result.denial);
  }

  /// A failure after a denial is no kill, but another test or case may still fail without one.
  bool denied_batch_decides(const Batch& batch, const TestRunResult& result) {
    if (!failure_after_denial_)
      failure_after_denial_ = describe(result.failed_case.value_or(batch.front()), result);
    return batch.size() > 1 &&
           std::ranges::any_of(batch, [&](UnitIndex unit) { return batch_decides({unit}); });
  }

  /// The baseline shows that each case passes alone and that the whole passes, but not that this set of cases
  /// does. So the failure must repeat in one of those two ways. The same goes for a run that ended early.
  bool doubtful_batch_decides(const Batch& batch, const TestRunResult& result) {
    if (batch.size() > 1 && result.failed_case && result.status != RunStatus::incomplete) {
      TestRunResult alone = runs_.run({*result.failed_case});
      if (alone.status == result.status &&
          failure_decides(*result.failed_case, std::move(alone), /*failed_in_batch=*/true))
        return true;
    }
    if (const std::optional<UnitIndex> whole = usable_whole(batch.front()))
      return halves_decide(batch, result, *whole) ||
             (!passed_whole_.contains(baseline_.units[*whole].test) && batch_decides({*whole}));
    if (batch.size() == 1) return give_up(batch.front(), result);
    return std::ranges::any_of(
        batch, [&](UnitIndex unit) { return flakiness_.can_kill(unit) && batch_decides({unit}); });
  }

  /// Finds the case at fault where the output does not name it, if that is quicker than the whole test.
  bool halves_decide(const Batch& batch, const TestRunResult& result, UnitIndex whole) {
    if (batch.size() < 2 || result.failed_case || result.status != RunStatus::failed ||
        planner_.slowness(whole) == 0)
      return false;
    const auto middle = batch.begin() + (std::ssize(batch) / 2);
    return any_decides({{batch.begin(), middle}, {middle, batch.end()}});
  }

  bool failure_decides(UnitIndex unit, TestRunResult first, bool failed_in_batch) {
    const std::optional<TestRunResult> result = confirm_kill(unit, std::move(first), failed_in_batch);
    if (!result) {
      if (!baseline_.units[unit].test_case) passed_whole_.insert(baseline_.units[unit].test);
      return false;
    }
    if (result->status == RunStatus::broken) return give_up(unit, *result);
    if (result->status == RunStatus::denied) return denied_batch_decides({unit}, *result);
    if (whole_passes_instead_of(unit, *result)) return false;
    runs_.set_killer(unit, *result);
    return decide(cause_of_kill(*result), describe(unit, *result));
  }

  /// A case may fail alone, and yet pass after the earlier ones. Where there is time for the whole test, it
  /// has the last word.
  bool whole_passes_instead_of(UnitIndex unit, const TestRunResult& failure) {
    const std::optional<UnitIndex> whole = usable_whole(unit);
    if (!whole || whole == unit) return false;
    const auto& affords = runs_.setup().affords_whole_test;
    const auto has_time = [&] {
      return planner_.slowness(*whole) == 0 ||
             (affords && affords(baseline_.units[*whole].cost.wall_seconds));
    };
    if (!depends_on_other_cases(baseline_.units[unit], baseline_.units[*whole]) &&
        (failure.status != RunStatus::failed || !has_time()))
      return false;
    const TestRunResult result = runs_.run({*whole});
    if (result.ok()) note_pass({*whole}, result);
    return result.ok();
  }

  /// Runs a unit again if its failure or hang may not be the mutant's doing. Returns the deciding run, which
  /// may be a broken or denied one, or nothing if the failure was chance.
  std::optional<TestRunResult> confirm_kill(UnitIndex unit, TestRunResult first, bool failed_in_batch) {
    UnitRecord& record = flakiness_.record(unit);
    const bool by_wall_time = first.status == RunStatus::hung && first.ending == Ending::over_wall_time;
    const bool in_doubt = (by_wall_time && !failed_in_batch) || !runs_.may_blame_mutant(first) ||
                          record.doubtful || !baseline_.units[unit].steady;
    const bool is_untrusted =
        first.status == RunStatus::failed && !failed_in_batch && record.consistent_runs < runs_to_trust;
    if (failed_in_batch) ++record.consistent_runs;
    if (job_.settings.limits.max_flaky_retries == 0 || (!in_doubt && !is_untrusted)) return first;

    if (in_doubt) runs_.note_retry();
    if (!baseline_.units[unit].steady && baseline_.units[unit].reads_clock) wait_for_next_second();
    TestRunResult second = runs_.run({unit}, by_wall_time ? 2 : 1, /*alone=*/!runs_.may_blame_mutant(first));
    if (second.status == RunStatus::broken || second.status == RunStatus::denied) return second;
    if (is_kill(second) && !record.doubtful) {
      ++record.consistent_runs;
      return second;
    }
    if (by_wall_time && second.ok()) return std::nullopt; // the first run was only slow
    const unsigned kills = (is_kill(first) ? 1 : 0) + (is_kill(second) ? 1 : 0);
    return kills_in_most_runs(unit, kills) ? std::optional(std::move(first)) : std::nullopt;
  }

  /// For a unit whose outcome varies. `kills` is how many of the two runs so far were kills.
  bool kills_in_most_runs(UnitIndex unit, unsigned kills) {
    const unsigned retries = job_.settings.limits.max_flaky_retries;
    flakiness_.record(unit).doubtful = true;
    runs_.note_retry();
    if (runs_.fails_unmutated(unit, 2 * retries)) {
      flakiness_.mark_flaky(unit);
      return false;
    }
    for (unsigned retry = 1; retry < retries; ++retry) kills += is_kill(runs_.run({unit})) ? 1 : 0;
    return 2 * kills > retries + 1;
  }

  bool is_kill(const TestRunResult& result) const {
    return (result.status == RunStatus::failed || result.status == RunStatus::hung) &&
           runs_.may_blame_mutant(result);
  }

  bool decide_misfit() {
    return decide(Cause::does_not_compile, "it does not compile in an instantiation of its template");
  }

  bool give_up(UnitIndex unit, const TestRunResult& result) {
    return decide(Cause::tool_failed, describe(unit, result));
  }

  bool decide(Cause cause, std::string detail = {}) {
    outcome_.cause = cause;
    outcome_.detail = std::move(detail);
    return true;
  }

  std::string describe(UnitIndex unit, const TestRunResult& result) const {
    return baseline_.units[unit].description.id + " " + result.summary;
  }

  MutantRuns& runs_;
  FlakinessTracker& flakiness_;
  const Baseline& baseline_;
  const BatchPlanner& planner_;
  const MutantJob& job_;
  MutantOutcome outcome_;
  /// The tests that have passed as a whole, so that none of their cases needs to run.
  std::set<std::size_t> passed_whole_;
  std::set<std::size_t> compared_lists_;
  std::vector<Batch> unconfirmed_;
  /// Descriptions of runs in which confinement denied something.
  std::optional<std::string> failure_after_denial_;
  std::optional<std::string> pass_after_denial_;
};

} // namespace

JobResult run_until_killed(MutantRuns& runs, FlakinessTracker& flakiness, const Baseline& baseline,
                           const BatchPlanner& planner, std::span<const UnitIndex> likely_killers) {
  return KillSearch(runs, flakiness, baseline, planner).run(likely_killers);
}

} // namespace cmutate
