#include "engine/model/run_plan.hpp"

namespace cmutate {

JobSettings JobSettings::of(const Settings& settings) {
  JobSettings own{.limits = settings.limits,
                  .checkpoints = settings.checkpoints,
                  .may_fork = settings.isolation != Isolation::exec,
                  .confirm_survivors = settings.confirm_survivors,
                  .all_logs = settings.all_logs};
  if (settings.time_budget) own.survivors_per_round = 64;
  if (settings.fail_fast || settings.confirm_survivors) own.survivors_per_round = 1;
  return own;
}

std::vector<std::span<const UnitIndex>> MutantJob::unit_lists() const {
  std::vector<std::span<const UnitIndex>> lists = {choice.covering, choice.to_run};
  if (if_not_killed) lists.emplace_back(if_not_killed->to_run);
  return lists;
}

std::string MutantOutcome::reason() const {
  switch (cause) {
  case Cause::build_step_failed:
    return "a step of the build fails";
  case Cause::passed_so_far:
    return "it has passed its tests so far";
  case Cause::same_value:
    return "in every test that runs it, it gives the same value as the original";
  case Cause::no_reliable_test:
    return "only tests that fail or are flaky with no mutant on run it";
  default:
    return detail;
  }
}

MutantStatus status_of(const MutantJob& job, const JobResult& result) {
  const MutantOutcome& outcome = result.outcome;
  MutantStatus status{.verdict = outcome.verdict(),
                      .reason = outcome.reason(),
                      .covered_by = job.choice.covering,
                      .killed_by = result.killer,
                      .chosen_by = job.choice.rule,
                      .lane = outcome.lane,
                      .tests_completed = outcome.tests_completed,
                      .seconds = outcome.seconds,
                      .history_note = job.history_note,
                      .explanation = outcome.explanation,
                      .passed_so_far = outcome.cause == Cause::passed_so_far ||
                                       (outcome.cause == Cause::not_run && job.passed_before),
                      .was_killed_before = job.was_killed_before};
  if (outcome.cause == Cause::not_reached) status.covered_by.clear(); // a trap has shown that
  // The killer may be a whole test that ran in place of its chosen cases.
  if (result.killer && std::ranges::count(status.covered_by, *result.killer) == 0)
    status.covered_by.push_back(*result.killer);
  return status;
}

} // namespace cmutate
