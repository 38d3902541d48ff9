#include "engine/execute/mutant_tester.hpp"

#include "engine/execute/limits.hpp"
#include "engine/execute/run_until_killed.hpp"

#include <algorithm>
#include <chrono>

namespace cmutate {

MutantTester::MutantTester(SandboxPool& pool, const TestList& list, const Baseline& baseline)
    : baseline_(baseline), runner_(pool, list, baseline), planner_(baseline), flakiness_(baseline) {
  // Tests whose baseline was cached, or measured on another machine, have not run in this pool.
  for (const MeasuredUnit& unit : baseline.units)
    for (const std::string& act : unit.outside_acts) pool.known_acts().add(act);
}

JobResult MutantTester::by_switch(unsigned slot, const MutantJob& job,
                                  std::span<const UnitIndex> likely_killers) {
  return test_switch(job, {.slot = slot}, likely_killers);
}

JobResult MutantTester::as_canary(const MutantJob& job, bool trap) {
  return test_switch(job, {.canary = trap ? Canary::trap : Canary::harmless}, {});
}

JobResult MutantTester::test_switch(const MutantJob& job, const MutantSetup& setup,
                                    std::span<const UnitIndex> likely_killers) {
  return with_retries(job, [&] {
    MutantRuns runs(runner_, flakiness_, job, setup);
    return run_until_killed(runs, flakiness_, baseline_, planner_, likely_killers);
  });
}

TestRun MutantTester::control_run(const Batch& batch, const LimitSettings& settings) const {
  TestRun control{.units = batch, .limits = baseline_limits(runner_.test_of(batch.front()), settings)};
  control.limits.wall_seconds = 30;
  for (const UnitIndex unit : batch)
    control.limits.wall_seconds += 20 * baseline_.units[unit].cost.wall_seconds;
  return control;
}

void MutantTester::check_again(unsigned slot, UnitIndex unit, const LimitSettings& settings) {
  TestRun control = control_run({unit}, settings);
  control.forks = baseline_.suites[baseline_.units[unit].test].forks;
  // A worker that fails says nothing about the test, and the kills must not stand unchecked.
  for (unsigned attempt = 0; attempt <= settings.max_flaky_retries; ++attempt) {
    try {
      const std::uint64_t start = flakiness_.now();
      const TestRunResult result = runner_.run(slot, control);
      if (result.status == RunStatus::broken) continue;
      if (result.fine()) flakiness_.note_pass(unit, start);
      if (!result.fine()) mark_flaky(unit);
      return;
    } catch (const SupervisorLost&) {
      continue;
    }
  }
  throw Error("cannot run " + baseline_.units[unit].description.id + " to check that it still passes",
              "Check the machine's memory and its limit on processes, and run again.");
}

bool MutantTester::fails_after_others(unsigned slot, const std::vector<Batch>& batches,
                                      const LimitSettings& settings) {
  bool fails = false;
  pool().hold(slot, [&](Sandbox&) {
    for (const Batch& batch : batches) fails = !runner_.run(slot, control_run(batch, settings)).fine();
  });
  return fails;
}

bool MutantTester::reaches(const MutantJob& job) const {
  return job.switched && std::ranges::any_of(job.choice.to_run, [&](UnitIndex unit) {
           return flakiness_.can_kill(unit) &&
                  std::ranges::binary_search(baseline_.units[unit].reach.reached, job.switched->mutant);
         });
}

JobResult MutantTester::by_edit(unsigned slot, const MutantJob& job, const EditRules& rules,
                                std::span<const UnitIndex> likely_killers) {
  EditRules own_rules = rules;
  if (!job.edit_targets.empty()) own_rules.targets = job.edit_targets;
  std::vector<Batch> runs;
  const auto test_edit = [&](bool renews_files) {
    JobResult job_result;
    pool().hold(slot, [&](Sandbox& sandbox) {
      EditBuilder builder(sandbox, own_rules);
      builder.write(job.file->path, job.file->mutated_text(*job.mutant));
      MutantRuns edit_runs(runner_, flakiness_, job, {slot, &builder, renews_files});
      job_result = run_until_killed(edit_runs, flakiness_, baseline_, planner_, likely_killers);
      const std::optional<UnitIndex> killer = job_result.status.killed_by;
      runs = killer ? edit_runs.runs_up_to(*killer) : std::vector<Batch>();
    });
    return job_result;
  };
  return with_retries(job, [&] {
    JobResult job_result = test_edit(false);
    if (runs.size() > 1 && fails_after_others(slot, runs, job.settings->limits)) job_result = test_edit(true);
    return job_result;
  });
}

JobResult MutantTester::with_retries(const MutantJob& job, const std::function<JobResult()>& attempt) {
  const auto start = std::chrono::steady_clock::now();
  JobResult job_result;
  for (unsigned retry = 0;; ++retry) {
    try {
      job_result = attempt();
    } catch (const SupervisorLost& lost) {
      job_result = {
          {.verdict = Verdict::runtime_error, .reason = lost.what(), .covered_by = job.choice.covering}};
    }
    const bool was_denied = job_result.status.reason.find(was_not_allowed) != std::string::npos;
    if (job_result.status.verdict != Verdict::runtime_error || was_denied ||
        retry >= job.settings->limits.max_flaky_retries)
      break;
    flakiness_.count_retry(*job.mutant);
  }
  job_result.status.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return job_result;
}

} // namespace cmutate
