#include "engine/run/execute_plan.hpp"

#include "engine/distribute/dispatch.hpp"
#include "engine/equivalence/equivalents.hpp"
#include "engine/execute/canary.hpp"
#include "engine/run/stop_rule.hpp"

#include <fmt/core.h>

namespace cmutate {
namespace {

TaskSetup task_setup_for(const PreparedTests& prepared, bool with_canary) {
  const SingleBuild& build = prepared.build;
  TaskSetup setup{.shadow = build.build_tree().name(),
                  .wanted = build.wanted(),
                  .baseline = prepared.tests.baseline,
                  .sandbox = build.build_tree().sandbox_spec(build.probes()),
                  .passing_files = prepared.tests.pool->passing_files(),
                  .edit_targets = build.edit_rules().targets,
                  .edit_step_seconds = build.edit_rules().step_seconds,
                  .canary = with_canary};
  for (const Test& test : prepared.tests.list->tests()) setup.tests.push_back(test.name);
  return setup;
}

struct PlanExecution {
  void run() {
    if (context.settings.canary && context.queue == nullptr)
      check_canaries(tester, plan.jobs, prepared.build.edit_rules());
    try {
      test_until_no_more_turn_flaky();
      if (context.settings.detect_equivalent) account.clock.enter("equivalents");
      detect_equivalents(context, inventory, prepared.build, results);
    } catch (...) {
      withdraw_what_flaky_tests_decided();
      store.save_history();
      write_reports();
      throw;
    }
    account.clock.enter("reports");
    store.close_history();
    tester.flakiness().account(results.results().work);
    tell_of_flaky_tests_and_pending_mutants();
  }

  void test_until_no_more_turn_flaky() {
    for (std::size_t known_flaky = 0;;) {
      test_jobs();
      const std::size_t flaky = tester.flakiness().flaky_units().size();
      if (std::exchange(known_flaky, flaky) == flaky) return;
      withdraw_what_flaky_tests_decided();
      if (!stop_rule.reason_to_stop().empty()) return;
      context.observer.note("Running again what flaky tests decided");
    }
  }

  void test_jobs() {
    const ResultSink sink = [&](std::size_t job, JobResult result) {
      take(job, std::move(result));
      return stop_rule.reason_to_stop().empty();
    };
    account.clock.enter("mutants");
    if (context.queue != nullptr) {
      const MeasuredTests& tests = prepared.tests;
      run_on_cluster(
          {*context.queue, context.settings.slurm.tasks, task_setup_for(prepared, context.settings.canary)},
          tester, TestRunner(*tests.pool, *tests.list, tests.baseline), plan.jobs, sink, context.observer)
          .account(results.results().work);
      return;
    }
    const std::vector<std::size_t> to_edit = run_switches(tester, plan.jobs, sink, context.observer);
    if (!to_edit.empty()) account.clock.enter("rebuilds");
    run_edits(tester, plan.jobs, to_edit, prepared.build.edit_rules(), sink, context.observer);
  }

  void take(std::size_t job, JobResult result) {
    const Verdict verdict = result.status.verdict;
    if (verdict == Verdict::pending && results.status(plan.entries[job]).verdict == Verdict::pending) return;
    if (verdict == Verdict::survived) stop_rule.count_survivor();
    // A verdict for which nothing ran costs less to find again than a checkpoint does.
    const bool took_work = result.status.lane != Lane::none;
    record(plan.entries[job], plan.jobs[job], std::move(result));
    if (took_work) stop_rule.count_verdict([&] { store.save_history(); }, [&] { write_reports(); });
  }

  void record(std::size_t entry, const MutantJob& job, JobResult result) {
    store.remember(inventory.entries[entry], job, result);
    results.record(entry, std::move(result));
  }

  /// Makes those results pending, reused ones too. The plan then holds all that are pending.
  void withdraw_what_flaky_tests_decided() {
    if (tester.flakiness().flaky_units().empty()) return;
    plan = {};
    for (std::size_t entry = 0; entry < inventory.entries.size(); ++entry) {
      const MutantStatus& status = results.status(entry);
      const bool is_withdrawn = tester.flakiness().rests_on_flaky_tests(status);
      if (!is_withdrawn && status.verdict != Verdict::pending) continue;
      MutantJob job = prepared.targeter.job_for(inventory.entries[entry]);
      if (is_withdrawn)
        record(entry, job, {{.covered_by = job.choice.covering, .chosen_by = job.choice.rule}});
      plan.add(entry, std::move(job));
    }
  }

  void write_reports() { store.write_reports(account.add_to(results), inventory, /*finished=*/false); }

  void tell_of_flaky_tests_and_pending_mutants() {
    for (const UnitIndex unit : tester.flakiness().flaky_units())
      context.observer.warn(fmt::format("the test {} turned out to be flaky, so it kills nothing",
                                        prepared.tests.baseline.units[unit].description.id));
    const auto left = std::ranges::count_if(
        plan.entries, [&](std::size_t entry) { return results.status(entry).verdict == Verdict::pending; });
    if (left > 0)
      context.observer.note(fmt::format("Stopped {}, with {} pending. The next run goes on from here.",
                                        stop_rule.reason_to_stop(), counted(left, "mutant")));
  }

  RunPlan plan;
  const RunContext& context;
  const Inventory& inventory;
  PreparedTests& prepared;
  RunResults& results;
  ResultStore& store;
  RunAccount& account;
  MutantTester tester{*prepared.tests.pool, *prepared.tests.list, prepared.tests.baseline};
  StopRule stop_rule{context.settings, PhaseClock::process_began()};
};

} // namespace

void execute_plan(RunPlan plan, const RunContext& context, const Inventory& inventory,
                  PreparedTests& prepared, RunResults& results, ResultStore& store, RunAccount& account) {
  PlanExecution{std::move(plan), context, inventory, prepared, results, store, account}.run();
}

} // namespace cmutate
