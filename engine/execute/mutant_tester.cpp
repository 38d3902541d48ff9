#include "engine/execute/mutant_tester.hpp"

#include "engine/execute/limits.hpp"
#include "engine/execute/run_until_killed.hpp"
#include "engine/os/linux/probe_layout.h"
#include "engine/os/linux/supervisor.hpp"

#include <chrono>

namespace cmutate {
namespace {

/// Survivors are confirmed one by one until that has taken this long, which most runs never reach.
constexpr double seconds_to_confirm_singly = 5;
/// The time that a run spends on slow whole tests, to check the kills of their cases.
constexpr double seconds_to_check_kills = 2;

/// Repeats `attempt` while it ends in a tool's failure, and adds up the work and time of all attempts.
JobResult with_retries(const MutantJob& job, const std::function<JobResult(JobWork&)>& attempt) {
  const auto start = std::chrono::steady_clock::now();
  JobResult result;
  JobWork work;
  for (unsigned retry = 0;; ++retry) {
    try {
      result = attempt(work);
    } catch (const SupervisorLost& lost) {
      result = {{Cause::tool_failed, lost.what()}};
    }
    if (result.outcome.cause != Cause::tool_failed || retry >= job.settings.limits.max_flaky_retries) break;
    work.was_retried = true;
  }
  result.work = work;
  result.outcome.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return result;
}

} // namespace

JobResult MutantTester::by_switch(unsigned worker, const MutantJob& job,
                                  std::span<const UnitIndex> likely_killers) {
  return test_switch(job, {.worker = worker}, likely_killers);
}

std::function<bool(double)> MutantTester::time_for_whole_tests() {
  return [this](double seconds) {
    return seconds < seconds_to_check_kills &&
           seconds_checking_kills_.fetch_add(seconds) < seconds_to_check_kills;
  };
}

JobResult MutantTester::by_switch_deferring(unsigned worker, const MutantJob& job,
                                            std::span<const UnitIndex> likely_killers) {
  const auto defers = [&](double seconds) {
    return job.settings.survivors_per_round > 1 &&
           seconds_confirming_.fetch_add(seconds) > seconds_to_confirm_singly;
  };
  return test_switch(
      job, {.worker = worker, .defers_confirmation = defers, .affords_whole_test = time_for_whole_tests()},
      likely_killers);
}

TestRunResult MutantTester::run_together(unsigned worker, std::span<const MutantJob* const> jobs,
                                         const Batch& batch) try {
  const MutantJob& first = *jobs.front();
  LimitSettings settings = first.settings.limits;
  settings.timeout_multiplier = 3;
  const Suite& suite = baseline().suites[baseline().units[batch.front()].test];
  TestRun run{.units = batch,
              .kind = kind_of(baseline(), batch),
              .limits = batch.size() > 1
                            ? limits_in_order(baseline(), batch, settings)
                            : mutant_limits(runner_.test_of(batch.front()), baseline(), batch, settings),
              .active = SwitchSlots{.mutant = CMUTATE_MOST_PROBES},
              .forks = suite.forks && first.settings.may_fork,
              .variables = {{"CMUTATE_MUTANT_ID", first.id}}};
  for (const MutantJob* job : jobs) {
    run.also_active.push_back(job->switched.value());
    run.forks &= !std::ranges::binary_search(suite.startup_reach.infected, job->switched->mutant);
  }
  return runner_.run(worker, run);
} catch (const SupervisorLost&) {
  return {.status = RunStatus::broken};
}

JobResult MutantTester::as_canary(const MutantJob& job, Canary canary) {
  return test_switch(job, {.canary = canary}, {});
}

JobResult MutantTester::test_switch(const MutantJob& job, const MutantSetup& setup,
                                    std::span<const UnitIndex> likely_killers) {
  return with_retries(job, [&](JobWork& work) {
    MutantRuns runs(runner_, flakiness_, job, setup, work);
    return run_until_killed(runs, flakiness_, baseline(), planner_, likely_killers);
  });
}

JobResult MutantTester::by_edit(unsigned worker, const MutantJob& job,
                                std::span<const UnitIndex> likely_killers, unsigned parallel_builds) {
  JobResult result = test_edit(worker, job, likely_killers, parallel_builds);
  if (!job.trap || result.outcome.cause != Cause::tests_passed) return result;
  MutantJob trapped = job;
  trapped.span = {job.trap->offset, job.trap->offset};
  trapped.replacement = job.trap->text;
  const JobResult with_trap = test_edit(worker, trapped, {}, parallel_builds);
  result.work.test_runs += with_trap.work.test_runs;
  if (with_trap.outcome.cause == Cause::tests_passed) result.outcome.cause = Cause::not_reached;
  return result;
}

JobResult MutantTester::test_edit(unsigned worker, const MutantJob& job,
                                  std::span<const UnitIndex> likely_killers, unsigned parallel_builds) {
  std::vector<Batch> runs_up_to_kill;
  const auto attempt = [&](bool renews_files, JobWork& work) {
    JobResult result;
    runner_.with_edits(worker, {job.edit_targets, parallel_builds}, [&](EditBuilder& builder) {
      apply_edit(job, builder);
      MutantRuns runs(runner_, flakiness_, job,
                      {.worker = worker,
                       .builder = &builder,
                       .renews_files = renews_files,
                       .affords_whole_test = [](double) { return true; }},
                      work);
      result = run_until_killed(runs, flakiness_, baseline(), planner_, likely_killers);
      runs_up_to_kill = result.killer ? runs.runs_up_to(*result.killer) : std::vector<Batch>();
    });
    return result;
  };
  return with_retries(job, [&](JobWork& work) {
    JobResult result = attempt(/*renews_files=*/false, work);
    if (runs_up_to_kill.size() > 1 && fails_after_others(worker, runs_up_to_kill, job.settings.limits))
      result = attempt(/*renews_files=*/true, work);
    return result;
  });
}

bool MutantTester::fails_after_others(unsigned worker, const std::vector<Batch>& batches,
                                      const LimitSettings& settings) {
  bool fails = false;
  runner_.with_edits(worker, {}, [&](EditBuilder& /*builder*/) {
    for (const Batch& batch : batches) fails = !runner_.run(worker, unmutated_run(batch, settings)).ok();
  });
  return fails;
}

TestRun MutantTester::unmutated_run(const Batch& batch, const LimitSettings& settings) const {
  TestRun run{.units = batch,
              .kind = kind_of(baseline(), batch),
              .limits = baseline_limits(runner_.test_of(batch.front()), settings)};
  run.limits.wall_seconds = 30;
  for (const UnitIndex unit : batch) run.limits.wall_seconds += 20 * baseline().units[unit].cost.wall_seconds;
  return run;
}

void MutantTester::check_still_passes(unsigned worker, UnitIndex unit, const LimitSettings& settings) {
  TestRun run = unmutated_run({unit}, settings);
  run.forks = baseline().suites[baseline().units[unit].test].forks;
  // A worker's failure says nothing about the test, and the test's kills must not stand unchecked.
  for (unsigned attempt = 0; attempt <= settings.max_flaky_retries; ++attempt) {
    try {
      const std::uint64_t start = flakiness_.now();
      const TestRunResult result = runner_.run(worker, run);
      if (result.status == RunStatus::broken) continue;
      if (result.ok())
        flakiness_.note_pass(unit, start);
      else
        mark_flaky(unit);
      return;
    } catch (const SupervisorLost&) {
      continue;
    }
  }
  throw Error("cannot run " + flakiness_.id_of(unit) + " to check that it still passes",
              "Check the machine's memory and its limit on processes, and run again.");
}

} // namespace cmutate
