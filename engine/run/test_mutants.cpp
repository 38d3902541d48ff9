#include "engine/run/test_mutants.hpp"

#include "engine/distribute/cluster.hpp"
#include "engine/execute/canary.hpp"
#include "engine/execute/rounds.hpp"
#include "engine/run/part_by_part.hpp"

namespace cmutate {
namespace {

TaskSetup task_setup_for(const SingleBuild& build, const MeasuredTests& tests, bool with_canary) {
  TaskSetup setup{.shadow = build.build_tree().name(),
                  .wanted = build.wanted(),
                  .baseline = tests.baseline,
                  .sandbox = build.build_tree().sandbox_spec(build.probes()),
                  .transient_files = tests.pool->transient_files(),
                  .edit_targets = build.edit_rules().targets,
                  .edit_step_seconds = build.edit_rules().step_seconds,
                  .canary = with_canary};
  for (const Test& test : tests.list->tests()) setup.tests.push_back(test.name);
  return setup;
}

/// Withdraws the kills, outside the scope too, of the units that cannot be trusted any more. Those of a test
/// that merely fails today stay in the history, to be reused once it is mended.
void withdraw_unreliable_kills(const MutantTester& tester, VerdictHistory& history, RunRecorder& recorder) {
  const FlakinessTracker& flakiness = tester.flakiness();
  std::set<std::string> unreliable;
  std::set<std::string> flaky;
  for (UnitIndex unit = 0; unit < tester.baseline().units.size(); ++unit) {
    if (flakiness.can_kill(unit)) continue;
    unreliable.insert(flakiness.id_of(unit));
    if (tester.baseline().units[unit].health != Health::failing) flaky.insert(flakiness.id_of(unit));
  }
  history.forget_kills_by(flaky);
  recorder.withdraw_carried_kills(unreliable);
}

/// Checks the canaries of the first jobs that run switches, and of the first real edits.
Executor after_canaries(Executor executor, MutantTester& tester, std::span<const MutantJob> jobs) {
  return [executor = std::move(executor), &tester, jobs,
          checked = std::set<bool>()](const JobIndices& chosen, const ResultSink& sink) mutable {
    const auto running =
        std::ranges::find_if(chosen, [&](std::size_t index) { return !jobs[index].choice.to_run.empty(); });
    if (running != chosen.end() && checked.insert(jobs[*running].starts_with_edit()).second)
      check_canaries(tester, jobs, chosen);
    executor(chosen, sink);
  };
}

} // namespace

StopRule stop_rule_of(const Settings& settings) {
  return {settings.fail_fast, settings.time_budget, process_start()};
}

void test_mutants(const RunPlan& plan, const Settings& settings, JobQueue* queue, SingleBuild& build,
                  const MeasuredTests& tests, VerdictHistory& history, RunRecorder& recorder,
                  Observer& observer) {
  SandboxRunner runner(*tests.pool, *tests.list, tests.baseline, build.edit_rules());
  MutantTester tester(runner);
  const bool needs_canaries = settings.canary && queue == nullptr;
  if (needs_canaries && !build.is_split()) check_canaries(tester, plan.jobs, plan.to_run);

  WorkDone& work = recorder.results().work;
  Executor executor = [&](const JobIndices& chosen, const ResultSink& sink) {
    if (queue == nullptr) return run_jobs(tester, plan.jobs, chosen, sink, observer);
    const Cluster cluster{*queue, settings.slurm.tasks, task_setup_for(build, tests, settings.canary)};
    if (const unsigned workers = run_on_cluster(cluster, tester, plan.jobs, chosen, sink, observer))
      work.jobs = workers;
  };
  CheckpointTimer checkpoints(settings.checkpoints);
  const RecordResult record = [&](const MutantJob& job, const JobResult& result) {
    history.remember(job, result);
    recorder.record(job, result);
    // A verdict for which nothing ran costs less to find again than a checkpoint does.
    if (result.outcome.lane != Lane::none)
      checkpoints.count_verdict([&] { history.save(); }, [&] { recorder.save_checkpoint(); });
  };
  const StopRule stop_rule = stop_rule_of(settings);
  if (settings.may_stop_early() && queue == nullptr) executor = in_rounds(executor, stop_rule);
  if (build.is_split())
    executor = part_by_part(needs_canaries ? after_canaries(executor, tester, plan.jobs) : executor,
                            plan.jobs, build, *tests.pool);
  try {
    execute_plan(plan, executor, tester.flakiness(), stop_rule, record, work, observer);
  } catch (...) {
    history.save();
    withdraw_unreliable_kills(tester, history, recorder);
    recorder.save_checkpoint();
    throw;
  }
  history.save();
  withdraw_unreliable_kills(tester, history, recorder);
  history.forget_deleted_files();
}

} // namespace cmutate
