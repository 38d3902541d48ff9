#include "engine/execute/mutant_runs.hpp"

#include "engine/execute/limits.hpp"
#include "engine/os/linux/probe_layout.h"
#include "engine/support/shell.hpp"

#include <algorithm>

namespace cmutate {
namespace {

constexpr std::uint64_t usual_log_bytes = 32'000;
constexpr std::uint64_t turns_of_a_known_hang = 200;

LimitSettings tight_limits(LimitSettings limits) {
  limits.loop_budget = std::min<std::uint64_t>(limits.loop_budget, 2);
  limits.timeout_multiplier = 1;
  return limits;
}

} // namespace

MutantRuns::MutantRuns(TestRunner& runner, FlakinessTracker& flakiness, const MutantJob& job,
                       const MutantSetup& setup, JobWork& work)
    : runner_(runner), baseline_(runner.baseline()), flakiness_(flakiness), job_(job),
      settings_(job.settings), setup_(setup), work_(work) {
  if (is_edit()) result_.outcome.lane = Lane::rebuild;
}

TestRun MutantRuns::test_run_for(const Batch& batch, double wall_time_factor) const {
  TestRun test_run{.units = batch,
                   .limits = mutant_limits(runner_.test_of(batch.front()), baseline_, batch, settings_.limits,
                                           wall_time_factor),
                   .records_counts = true,
                   .trap = setup_.canary == Canary::trap,
                   .variables = {{"CMUTATE_MUTANT_ID", job_.id}}};
  if (is_edit() || !job_.switched) {
    // No mutant has this switch, but with one on, the run records the functions that it enters.
    test_run.active = SwitchSlots{.mutant = CMUTATE_MOST_PROBES};
    return test_run;
  }
  const Suite& suite = baseline_.suites[baseline_.units[batch.front()].test];
  test_run.active = job_.switched;
  test_run.budget = loop_budget(baseline_, batch, settings_.limits);
  // Loop counts repeat exactly, so a known hang only has to be seen passing the test's usual counts again.
  if (test_run.budget && job_.known_to_spin && batch.size() == 1 && batch.front() == job_.last_killer)
    test_run.budget =
        LoopBudget{.common = turns_of_a_known_hang,
                   .extra = loop_budget(baseline_, batch, tight_limits(settings_.limits))->extra};
  test_run.forks = suite.forks && settings_.may_fork &&
                   !std::ranges::binary_search(suite.startup_reach.infected, job_.switched->mutant);
  return test_run;
}

TestRunResult MutantRuns::run(const Batch& batch, double wall_time_factor, bool alone) {
  TestRun test_run = test_run_for(batch, wall_time_factor);
  test_run.alone = alone;
  return run_and_log(test_run);
}

// A batch's full limits are a multiple of the cost of all its cases, which is long to wait for one that
// hangs. So the batch first gets little more than it needs, and a case that overruns then gets its own full
// limits.
TestRunResult MutantRuns::run_with_tight_limits_first(const Batch& batch) {
  if (batch.size() == 1) return run(batch);
  const LimitSettings tight = tight_limits(settings_.limits);
  TestRun test_run = test_run_for(batch, 1);
  test_run.limits.cpu_seconds =
      mutant_limits(runner_.test_of(batch.front()), baseline_, batch, tight).cpu_seconds;
  if (test_run.budget) test_run.budget = loop_budget(baseline_, batch, tight);
  if (test_run.budget) test_run.budget->grace_seconds = 0;
  TestRunResult result = run_and_log(test_run);
  if (!result.overran()) return result;
  if (const std::optional<UnitIndex> failed_case = result.failed_case) {
    result = run({*failed_case});
    result.failed_case = failed_case;
    if (result.overran()) return result;
  }
  return run(batch);
}

TestRunResult MutantRuns::run_and_log(const TestRun& test_run) {
  const Batch& batch = test_run.units;
  const MeasuredUnit& first = baseline_.units[batch.front()];
  if (setup_.renews_files && !edit_runs_.empty()) rebuild_edit(first.test);
  if (is_edit()) edit_runs_.push_back(batch);

  const std::uint64_t start = flakiness_.now();
  TestRunResult result = run_confined(test_run);
  if (rebuild_failure_) // the run did not test the mutant
    result = {.status = RunStatus::broken, .summary = "could not be run again: " + *rebuild_failure_};
  if (result.status == RunStatus::passed)
    for (const UnitIndex unit : batch) flakiness_.note_pass(unit, start);
  ++work_.test_runs;
  if (result.status == RunStatus::hung) work_.hang_seconds += result.cost.wall_seconds;
  if (Lane& lane = result_.outcome.lane; lane == Lane::none || lane == Lane::fork)
    lane = result.forked ? Lane::fork : Lane::exec;
  if (settings_.all_logs) add_to_log(batch, result);
  note_counters(result);
  result_.ran_whole_test |= !first.test_case && !baseline_.suites[first.test].cases.empty();
  return result;
}

TestRunResult MutantRuns::run_confined(TestRun test_run) {
  const std::size_t test = baseline_.units[test_run.units.front()].test;
  if (is_edit()) test_run.renew_files = [&] { rebuild_edit(test); };
  test_run.with_stand_ins = is_edit() && setup_.builder->uses_stand_ins();
  TestRunResult result = runner_.run(setup_.worker, test_run);
  // The baseline may not have seen the address, as when a test picks it by CMUTATE_WORKER_SLOT.
  if (result.denial && result.denial->kind == OutsideAct::Kind::address) {
    if (is_edit()) setup_.builder->start_over();
    const TestRunResult unmutated = runner_.run(
        setup_.worker, {.units = test_run.units, .limits = test_run.limits, .variables = test_run.variables});
    if (is_edit()) rebuild_edit(test);
    if (std::ranges::count(unmutated.outside_acts, result.denial->text, &OutsideAct::text) > 0)
      result = runner_.run(setup_.worker, test_run);
  }
  const bool would_decide = !result.ok() && result.status != RunStatus::does_not_compile;
  if (result.denial && would_decide && setup_.canary == Canary::none) result.status = RunStatus::denied;
  return result;
}

void MutantRuns::rewrite_edit() {
  setup_.builder->start_over();
  setup_.builder->write(job_.file->path, job_.mutated_text());
}

void MutantRuns::rebuild_edit(std::size_t test) {
  rewrite_edit();
  if (const std::optional<BuildFailure> failure = build(test))
    rebuild_failure_ = MutantOutcome{failure->cause, failure->detail}.reason();
}

bool MutantRuns::fails_unmutated(UnitIndex unit, unsigned runs) {
  TestRun control = test_run_for({unit}, 2);
  control.active.reset();
  for (unsigned count = 0; !is_edit() && count < runs; ++count)
    if (!runner_.run(setup_.worker, control).ok()) return true;
  return false;
}

bool MutantRuns::may_blame_mutant(const TestRunResult& result) const {
  return is_edit() || setup_.canary != Canary::none || result.reached_mutant;
}

std::optional<BuildFailure> MutantRuns::build(std::optional<std::size_t> test) {
  if (!is_edit()) return std::nullopt;
  EditBuilder& builder = *setup_.builder;
  const std::vector<std::string> targets =
      test ? targets_for(runner_.tests(), baseline_, *test) : std::vector<std::string>();
  const bool had_stand_ins = builder.uses_stand_ins();
  std::optional<BuildFailure> failure = builder.build(targets);
  // A step that was denied a file may have gone on without it.
  if (builder.uses_stand_ins() != had_stand_ins) {
    rewrite_edit();
    failure = builder.build(targets);
  }
  if (failure && failure->cause == Cause::build_step_failed) failure = confirm_failed_step(targets);
  if (failure) result_.log = std::move(failure->log);
  shorten_log();
  return failure;
}

// A step also fails when its tool has gone, or the disk is full. So the failure counts only if it repeats,
// and a build without the edit succeeds.
std::optional<BuildFailure> MutantRuns::confirm_failed_step(const std::vector<std::string>& targets) const {
  EditBuilder& builder = *setup_.builder;
  std::optional<BuildFailure> failure = builder.build(targets);
  if (!failure || failure->cause != Cause::build_step_failed) return failure;
  builder.start_over();
  builder.write(job_.file->path, job_.file->text);
  std::optional<BuildFailure> control = builder.build(targets);
  if (!control) return failure;
  return BuildFailure{Cause::tool_failed, "its build fails, and so does one without the edit",
                      std::move(control->log)};
}

void MutantRuns::set_killer(UnitIndex killer, const TestRunResult& result) {
  result_.killer = killer;
  result_.counters.clear();
  result_.ran_whole_test = false;
  note_counters(result);
  if (!settings_.all_logs) add_to_log({killer}, result);
}

JobResult MutantRuns::finish(MutantOutcome outcome) {
  outcome.lane = result_.outcome.lane;
  result_.outcome = std::move(outcome);
  return std::move(result_);
}

std::vector<Batch> MutantRuns::runs_up_to(UnitIndex killer) const {
  std::vector<Batch> runs = edit_runs_;
  while (!runs.empty() && runs.back() == Batch{killer}) runs.pop_back();
  runs.push_back({killer});
  return runs;
}

void MutantRuns::note_counters(const TestRunResult& result) {
  for (const CounterUse& use : result.counts) result_.counters.push_back(use.counter);
}

void MutantRuns::add_to_log(const Batch& batch, const TestRunResult& result) {
  result_.log.append("$ ")
      .append(shell_join(runner_.command_for(batch).arguments))
      .append("\n")
      .append(result.output);
  shorten_log();
}

void MutantRuns::shorten_log() {
  constexpr std::string_view gap = "\n[...]\n";
  const std::uint64_t allowed = settings_.limits.max_log_bytes;
  const std::uint64_t most = settings_.all_logs ? allowed : std::min(allowed, usual_log_bytes);
  std::string& log = result_.log;
  if (log.size() <= most) return;
  log.erase(most / 2, log.size() - most);
  if (most >= 2 * gap.size()) log.replace(most / 2, gap.size(), gap);
}

} // namespace cmutate
