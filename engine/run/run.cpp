#include "engine/run/run.hpp"

#include "engine/baseline/test_places.hpp"
#include "engine/distribute/shards.hpp"
#include "engine/equivalence/equivalents.hpp"
#include "engine/execute/execute_plan.hpp"
#include "engine/explain/explain_survivors.hpp"
#include "engine/explain/reached_code.hpp"
#include "engine/os/linux/host.hpp"
#include "engine/os/linux/supervisor.hpp"
#include "engine/plan/carry_over.hpp"
#include "engine/plan/make_plan.hpp"
#include "engine/run/advice.hpp"
#include "engine/run/sanitize.hpp"
#include "engine/run/test_mutants.hpp"

namespace cmutate {
namespace {

/// The stored results, if the run is to be merged into them and not replace them.
std::optional<Results> results_to_merge_into(const ResultStore& store, const Settings& settings) {
  // Every run reads them, so that none overwrites the results of a newer CMutate.
  std::optional<Results> latest = store.latest_results();
  const bool is_partial = !scope_words(settings.scope).empty() || settings.tests != TestFilter();
  // To keep the other mutants' results up to date, a shard would have to build them too.
  if (!is_partial || settings.scope.shard) latest.reset();
  return latest;
}

Inventory find_own_mutants(const Request& request, const Tools& tools, Observer& observer,
                           const std::optional<Results>& earlier = {}) {
  const bool has_scope = !scope_words(request.settings.scope).empty();
  Inventory inventory = find_mutants(request, tools, observer, earlier && has_scope ? &*earlier : nullptr);
  if (request.settings.scope.shard) keep_own_shard(inventory, request, tools, observer);
  return inventory;
}

void describe_tests(Results& results, const Tools& tools, const SingleBuild& build,
                    const MeasuredTests& tests) {
  const ShadowBuild& shadow = build.build_tree().shadow();
  results.tests = placed_tests(tools.project(), shadow, tests, tools.frameworks);
  results.inputs_digest = tests.fingerprints->inputs_digest();
  const BuildCounts counts = shadow.counts();
  results.work.objects_compiled = counts.compiled;
  results.work.objects_reused = counts.reused;
  results.work.baseline_runs = tests.pool->uses();
}

void mark_equivalents(RunRecorder& recorder, const Request& request, const Tools& tools,
                      const Inventory& inventory, const SingleBuild& build, Observer& observer) {
  std::vector<std::size_t> survivors;
  for (std::size_t index = 0; index < inventory.in_scope.size(); ++index)
    if (recorder.status(index).verdict == Verdict::survived &&
        std::ranges::any_of(
            request.owners_of(inventory.in_scope[index].subjects),
            [&](const std::string& owner) { return request.settings_of(owner).detect_equivalent; }))
      survivors.push_back(index);
  if (request.settings.detect_equivalent) observer.enter_phase("equivalents");
  if (survivors.empty()) return;
  recorder.save_checkpoint(); // comparing can take long, and be interrupted
  for (const std::size_t index :
       find_equivalents(survivors, inventory, build, tools.build_system, request.settings, observer)) {
    recorder.status(index).verdict = Verdict::equivalent;
    recorder.status(index).reason = "its optimised object code is the original's";
  }
}

/// The CPU time for runs that explain survivors.
double time_for_explanations(const Settings& settings) {
  constexpr double share_of_the_run = 0.05;
  constexpr double least_seconds = 1;
  if (!settings.explain || StopRule{{}, settings.time_budget, process_start()}.is_out_of_time()) return 0;
  if (!settings.scope.mutants.empty()) return std::numeric_limits<double>::max();
  return std::max(least_seconds, share_of_the_run * total_cpu_seconds());
}

/// Explains the survivors that this run has tested. The others have their explanations from the history.
void explain(const RunPlan& plan, const Request& request, const Tools& tools, const TestedBuild& tested,
             VerdictHistory& history, RunRecorder& recorder, Observer& observer) {
  std::vector<const MutantJob*> fresh;
  std::map<std::size_t, Explanation*> unsanitized;
  for (const MutantJob& job : plan.jobs) {
    MutantStatus& status = recorder.status(job.index);
    if (status.verdict != Verdict::survived) continue;
    if (!status.from_cache) fresh.push_back(&job);
    if (status.explanation.sanitizers == SanitizerVerdict::untried)
      unsanitized[job.index] = &status.explanation;
  }
  std::map<std::size_t, Explanation> to_store;
  try {
    if (!fresh.empty()) {
      observer.enter_phase("explanations");
      const std::vector<Explanation> found = explain_survivors(
          fresh, tested, request.settings, time_for_explanations(request.settings), observer);
      for (std::size_t index = 0; index < fresh.size(); ++index)
        to_store[fresh[index]->index] = recorder.status(fresh[index]->index).explanation = found[index];
      history.save_explanations(std::exchange(to_store, {}));
    }
    if (!request.settings.sanitize || unsanitized.empty()) return;
    observer.enter_phase("sanitizers");
    test_under_sanitizers(unsanitized, request, tools, tested.inventory, observer);
  } catch (...) {
    recorder.save_checkpoint();
    throw;
  }
  for (const auto& [index, explanation] : unsanitized) to_store[index] = *explanation;
  history.save_explanations(to_store);
}

} // namespace

RunOutcome run_mutants(const Request& request, const Tools& tools, Observer& observer) {
  const Settings& settings = request.settings;
  const Project& project = tools.project();
  RunMonitor monitor(observer);
  const ResultStore store(settings.reports_dir, settings.incremental, monitor);
  const std::optional<Results> earlier = results_to_merge_into(store, settings);
  RunRecorder recorder(store, settings, monitor);

  const Inventory inventory = find_own_mutants(request, tools, monitor, earlier);
  recorder.start(initial_results(request, project, inventory, inventory.in_scope));
  if (inventory.needs_tests()) {
    SingleBuild build = build_with_switches(request, tools, inventory, monitor);
    const MeasuredTests tests = measure_tests(request, tools, inventory, build, monitor);
    describe_tests(recorder.results(), tools, build, tests);

    JobMaker job_maker(request, tools, inventory, build, tests);
    VerdictHistory history(store, request, project, inventory, *tests.fingerprints, tests.baseline);
    std::vector<MutantJob> jobs = job_maker.jobs_in_scope(available_memory());
    std::vector<ReuseDecision> decisions = history.decide(jobs);
    const RunPlan plan = make_plan(std::move(jobs), std::move(decisions), settings.time_budget.has_value());
    recorder.record_plan(plan);
    if (earlier) {
      const auto lasting = find_lasting_verdicts(*earlier, inventory, tests, job_maker, history);
      recorder.merge_with(carry_over(*earlier, lasting, request, project, inventory));
    }

    test_mutants(plan, settings, tools.queue, build, tests, history, recorder, monitor);
    mark_equivalents(recorder, request, tools, inventory, build, monitor);
    explain(plan, request, tools, {project, inventory, build, tests, recorder.results().tests}, history,
            recorder, monitor);
    monitor.enter_phase("reports");
    note_reached_code(recorder.results(), inventory, build.schemata(), tests.baseline);
    warn_of_weak_results(recorder.results(), inventory, job_maker.lexical_chooser(), monitor);
  }
  return recorder.finish(tools.current_revision);
}

Results list_mutants(const Request& request, const Tools& tools, Observer& observer) {
  RunMonitor monitor(observer);
  const Inventory inventory = find_own_mutants(request, tools, monitor);
  Results results = initial_results(request, tools.project(), inventory, inventory.in_scope);
  monitor.report_to(results);
  return results;
}

Results list_chosen_tests(const Request& request, const Tools& tools, Observer& observer) {
  RunMonitor monitor(observer);
  const Inventory inventory = find_own_mutants(request, tools, monitor);
  Results results = initial_results(request, tools.project(), inventory, inventory.in_scope);
  if (inventory.needs_tests()) {
    SingleBuild build = build_with_switches(request, tools, inventory, monitor);
    const MeasuredTests tests = measure_tests(request, tools, inventory, build, monitor);
    describe_tests(results, tools, build, tests);
    const std::vector<MutantStatus*> statuses = statuses_in(results);
    for (const MutantJob& job :
         JobMaker(request, tools, inventory, build, tests).jobs_in_scope(available_memory()))
      *statuses[job.index] = status_of(job, {});
  }
  monitor.report_to(results);
  return results;
}

} // namespace cmutate
