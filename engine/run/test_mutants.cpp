#include "engine/run/test_mutants.hpp"

#include "engine/distribute/cluster.hpp"
#include "engine/execute/canary.hpp"
#include "engine/execute/execute_plan.hpp"

namespace cmutate {
namespace {

TaskSetup task_setup_for(const SingleBuild& build, const MeasuredTests& tests, bool with_canary) {
  TaskSetup setup{.shadow = build.build_tree().name(),
                  .wanted = build.wanted(),
                  .baseline = tests.baseline,
                  .sandbox = build.build_tree().sandbox_spec(build.probes()),
                  .passing_files = tests.pool->passing_files(),
                  .edit_targets = build.edit_rules().targets,
                  .edit_step_seconds = build.edit_rules().step_seconds,
                  .canary = with_canary};
  for (const Test& test : tests.list->tests()) setup.tests.push_back(test.name);
  return setup;
}

} // namespace

void test_mutants(const RunPlan& plan, const Settings& settings, JobQueue* queue, const SingleBuild& build,
                  const MeasuredTests& tests, VerdictHistory& history, RunRecorder& recorder,
                  Observer& observer) {
  SandboxRunner runner(*tests.pool, *tests.list, tests.baseline, build.edit_rules());
  MutantTester tester(runner);
  if (settings.canary && queue == nullptr) check_canaries(tester, plan.jobs, plan.to_run);

  WorkDone& work = recorder.results().work;
  const Executor executor = [&](const JobIndices& chosen, const ResultSink& sink) {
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
  try {
    execute_plan(plan, executor, tester.flakiness(),
                 {settings.fail_fast, settings.time_budget, process_start()}, record, work, observer);
  } catch (...) {
    history.save();
    recorder.save_checkpoint();
    throw;
  }
  history.save();
  history.forget_deleted_files();
}

} // namespace cmutate
