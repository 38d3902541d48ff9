#include "engine/run/run.hpp"

#include "engine/baseline/test_places.hpp"
#include "engine/distribute/shards.hpp"
#include "engine/equivalence/equivalents.hpp"
#include "engine/explain/reached_code.hpp"
#include "engine/os/linux/host.hpp"
#include "engine/os/linux/interrupt.hpp"
#include "engine/plan/carry_over.hpp"
#include "engine/plan/make_plan.hpp"
#include "engine/run/advice.hpp"
#include "engine/run/explanations.hpp"
#include "engine/run/run_origin.hpp"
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

/// Marks the mutants whose gaps come first. `results` are those of `mutants`.
void mark_uncommitted(Results& results, std::span<const ScopedMutant> mutants, const Inventory& inventory,
                      const ChangedCode& uncommitted) {
  auto scoped = mutants.begin();
  for (FileResults& file : results.files)
    for (MutantResult& mutant : file.mutants) {
      mutant.is_changed = uncommitted.is_changed(inventory.file_of(*scoped), inventory.mutant_of(*scoped));
      ++scoped;
    }
}

/// Breaks off what is still running a little after the time budget is spent.
class BudgetDeadline {
public:
  explicit BudgetDeadline(const Settings& settings) : rule_(stop_rule_of(settings)) {
    // Or else a very small budget would never get as far as a mutant.
    constexpr double seconds_to_get_started = 10;
    set(seconds_to_get_started);
  }

  void start_testing() {
    if (!rule_.is_out_of_time()) set(0);
  }

private:
  void set(double least_seconds) {
    constexpr double allowed_overrun = 1.02;
    constexpr double longest_timer = 1e9;
    if (!rule_.time_budget) return;
    const std::chrono::duration<double> limit(
        std::clamp(*rule_.time_budget * allowed_overrun, least_seconds, longest_timer));
    deadline_.set(rule_.start + std::chrono::duration_cast<std::chrono::steady_clock::duration>(limit));
  }

  StopRule rule_;
  Deadline deadline_;
};

class MutationRun {
public:
  MutationRun(const Request& request, const Tools& tools, Observer& observer)
      : request_(request), settings_(request.settings), tools_(tools), monitor_(observer),
        store_(settings_.reports_dir, settings_.incremental, monitor_),
        earlier_(results_to_merge_into(store_, settings_)), recorder_(store_, settings_, monitor_),
        uncommitted_(tools.uncommitted_changes()),
        inventory_(find_own_mutants(request, tools, monitor_, earlier_)),
        uncommitted_code_(uncommitted_, inventory_.sources()) {}

  RunOutcome run() {
    recorder_.start(initial_results(request_, tools_.project(), inventory_, inventory_.in_scope));
    mark_uncommitted(recorder_.results(), inventory_.in_scope, inventory_, uncommitted_code_);
    if (!settings_.scope.since.empty())
      recorder_.keep_to(branch_.emplace(request_, tools_, inventory_, recorder_.results(), store_,
                                        recorder_.named_base(), monitor_));
    try {
      if (inventory_.needs_tests()) build_and_test();
    } catch (const OutOfTime&) {
      monitor_.note("Stopped because the time budget is spent. The next run goes on from here.");
      if (earlier_ && !recorder_.is_merged()) merge_with_earlier({});
    }
    monitor_.enter_phase("reports");
    if (const std::size_t count = branch_ ? branch_->count_uncompared(recorder_.results()) : 0; count > 0)
      monitor_.warn(counted(count, "undetected mutant") +
                    " could not be tested at the base, and so count as new");
    return recorder_.finish({revision_, base_key_, covers_whole_project(request_, recorder_.subjects())});
  }

private:
  void build_and_test() {
    BudgetDeadline deadline(settings_);
    SingleBuild build = build_with_switches(request_, tools_, inventory_, monitor_);
    const MeasuredTests tests = measure_tests(request_, tools_, inventory_, build, monitor_);
    describe_tests(recorder_.results(), tools_, build, tests);
    if (can_be_a_base(tests)) base_key_ = base_key_of(request_, tools_.project());

    JobMaker job_maker(request_, tools_, inventory_, build, tests);
    VerdictHistory history(store_, request_, tools_.project(), inventory_, *tests.fingerprints,
                           tests.baseline);
    if (earlier_) merge_with_earlier(find_lasting_verdicts(*earlier_, inventory_, tests, job_maker, history));
    const RunPlan plan = plan_jobs(job_maker, history, tests);
    recorder_.record_plan(plan);

    deadline.start_testing();
    test_mutants(plan, settings_, tools_.queue, build, tests, history, recorder_, monitor_);
    try {
      note_reached_code(recorder_.results(), inventory_, build.schemata(), tests.baseline);
      mark_equivalents(recorder_, request_, tools_, inventory_, build, monitor_);
      if (branch_) branch_->test_base(recorder_.results(), tests.baseline);
      add_explanations(plan, request_, tools_,
                       {tools_.project(), inventory_, build, tests, recorder_.results().tests}, history,
                       recorder_, monitor_);
    } catch (...) {
      recorder_.save_checkpoint();
      throw;
    }
    warn_of_weak_results(recorder_.results(), inventory_, job_maker.lexical_chooser(), monitor_);
  }

  bool can_be_a_base(const MeasuredTests& tests) const {
    const bool is_kept = store_.history() != nullptr || settings_.scope.shard;
    if (!is_kept || !is_as_committed(uncommitted_, tools_.project(), tests)) return false;
    // The second look finds what was saved or checked out while the project was copied.
    const ChangedFiles now = tools_.uncommitted_changes();
    return now.commit == revision_ && uncommitted_.commit == revision_ && now.names == uncommitted_.names;
  }

  RunPlan plan_jobs(JobMaker& job_maker, VerdictHistory& history, const MeasuredTests& tests) {
    std::vector<MutantJob> jobs = job_maker.jobs_in_scope(available_memory());
    std::vector<ReuseDecision> decisions = history.decide(jobs);
    if (branch_) branch_->drop_needless(jobs, decisions, tests);
    RunPlan plan = make_plan(std::move(jobs), std::move(decisions), settings_.may_stop_early());
    if (branch_) branch_->put_changed_first(plan);
    return plan;
  }

  void merge_with_earlier(const std::set<std::string>& lasting) {
    CarriedResults carried = carry_over(*earlier_, lasting, request_, tools_.project(), inventory_);
    mark_uncommitted(carried.outside_scope, inventory_.earlier, inventory_, uncommitted_code_);
    recorder_.merge_with(std::move(carried));
  }

  const Request& request_;
  const Settings& settings_;
  const Tools& tools_;
  RunMonitor monitor_;
  const ResultStore store_;
  const std::optional<Results> earlier_;
  RunRecorder recorder_;
  const std::string revision_ = tools_.current_revision();
  const ChangedFiles uncommitted_;
  const Inventory inventory_;
  const ChangedCode uncommitted_code_;
  std::optional<Branch> branch_;
  std::string base_key_;
};

} // namespace

RunOutcome run_mutants(const Request& request, const Tools& tools, Observer& observer) {
  return MutationRun(with_reach_of_changes(request, tools), tools, observer).run();
}

Results list_mutants(const Request& request, const Tools& tools, Observer& observer) {
  RunMonitor monitor(observer);
  const Inventory inventory = find_own_mutants(request, tools, monitor);
  Results results = initial_results(request, tools.project(), inventory, inventory.in_scope);
  if (with_reach_of_changes(request, tools).settings.scope.facts.takes_unchanged_code)
    monitor.note("These are in changed code. A run also tests those that the other changes can affect.");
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
