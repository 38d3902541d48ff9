#include "engine/execute/mutant_runs.hpp"

#include "engine/execute/limits.hpp"
#include "engine/model/snapshot.hpp"
#include "engine/os/linux/probe_layout.h"
#include "engine/support/shell.hpp"

#include <algorithm>

namespace cmutate {
namespace {

constexpr std::uint64_t usual_log_bytes = 32'000;
/// The factor on the time limits of a run that was still making progress when it reached them.
constexpr double more_time_for_progress = 10;
/// One in so many mutants runs its tests to the end, to check that a recorded failure does fail them.
constexpr unsigned audit_interval = 16;

} // namespace

void apply_edit(const MutantJob& job, EditBuilder& builder) {
  if (job.compile_time_switch)
    builder.switch_on(*job.compile_time_switch);
  else
    builder.write(job.file->path, job.mutated_text());
}

MutantRuns::MutantRuns(TestRunner& runner, FlakinessTracker& flakiness, const MutantJob& job,
                       MutantSetup setup, JobWork& work)
    : runner_(runner), baseline_(runner.baseline()), flakiness_(flakiness), job_(job),
      settings_(job.settings), setup_(std::move(setup)), work_(work) {
  if (is_edit()) result_.outcome.lane = Lane::rebuild;
  if (is_edit() && job.is_in_generator) setup_.builder->record_inputs(build_inputs_);
}

TestRun MutantRuns::test_run_for(const Batch& batch, double wall_time_factor) const {
  TestRun test_run{.units = batch,
                   .limits = mutant_limits(runner_.test_of(batch.front()), baseline_, batch, settings_.limits,
                                           wall_time_factor),
                   .exit_code_decides = runner_.test_of(batch.front()).divisible,
                   .records_counts = true,
                   .trap = setup_.canary == Canary::trap,
                   .variables = {{"CMUTATE_MUTANT_ID", job_.id}}};
  const Suite& suite = baseline_.suites[baseline_.units[batch.front()].test];
  test_run.failures = {.record = suite.failure_record,
                       .stops = suite.failure_record != 0 && !settings_.all_logs &&
                                !flakiness_.tolerates_failures(batch.front()) &&
                                fingerprint_of(job_.id) % audit_interval != 0};
  if (is_edit() || !job_.switched) {
    // No mutant has this switch, but with one on, the run records the functions that it enters.
    test_run.active = SwitchSlots{.mutant = CMUTATE_MOST_PROBES};
    if (job_.compile_time_switch) test_run.active = job_.compile_time_switch->slots;
    return test_run;
  }
  test_run.active = job_.switched;
  test_run.budget = loop_budget(baseline_, batch, settings_.limits);
  test_run.forks = suite.forks && settings_.may_fork &&
                   !std::ranges::binary_search(suite.startup_reach.infected, job_.switched->mutant);
  return test_run;
}

TestRunResult MutantRuns::run(const Batch& batch, double wall_time_factor, bool alone) {
  TestRun test_run = test_run_for(batch, wall_time_factor);
  test_run.alone = alone;
  TestRunResult result = run_and_log(test_run);
  if (!result.counts_halfway || settings_.limits.timeout || settings_.limits.max_timeout ||
      !made_progress(baseline_, batch, *result.counts_halfway, result.counts))
    return result;
  test_run.budget->grace_seconds *= more_time_for_progress;
  test_run.limits.cpu_seconds *= more_time_for_progress;
  test_run.limits.wall_seconds = test_run_for(batch, more_time_for_progress).limits.wall_seconds;
  return run_and_log(test_run);
}

// A batch's full limits are a multiple of the cost of all its cases, which is long to wait for one that
// hangs. So the batch first gets little more than it needs, and a case that overruns then gets its own full
// limits.
TestRunResult MutantRuns::run_with_tight_limits_first(const Batch& batch) {
  if (batch.size() == 1) return run(batch);
  LimitSettings tight = settings_.limits;
  tight.loop_budget = 2;
  TestRun test_run = test_run_for(batch, 1);
  if (test_run.limits.cpu_seconds > 0)
    test_run.limits.cpu_seconds = cost_of(baseline_, batch).cpu_seconds + 0.25;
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

TestRunResult MutantRuns::run_in_order(const Batch& tests, RunKind kind) {
  // Fresh files take a build. If tests leave none without the mutant, they are needed only to repeat a
  // failure.
  const bool is_repeat = !edit_runs_.empty() && edit_runs_.back() == tests;
  if (!edit_runs_.empty() && !setup_.renews_files &&
      (is_repeat || std::ranges::any_of(baseline_.suites, &Suite::leaves_files)))
    rebuild_edit();
  TestRun test_run = test_run_for(tests, 1);
  test_run.kind = kind;
  test_run.limits = limits_in_order(baseline_, tests, settings_.limits);
  test_run.budget.reset(); // these two are measured for one program
  test_run.failures = {};
  return run_and_log(test_run);
}

TestRunResult MutantRuns::run_in_order_unmutated(const Batch& tests) {
  if (is_edit()) setup_.builder->start_over();
  edit_runs_.clear();
  return runner_.run(setup_.worker, {.units = tests,
                                     .kind = RunKind::in_order,
                                     .limits = limits_in_order(baseline_, tests, settings_.limits)});
}

bool MutantRuns::changes_case_list(UnitIndex unit) {
  const CaseList& usual =
      baseline_.case_lists[baseline_.suites[baseline_.units[unit].test].case_list.value()];
  if (!is_edit() && !std::ranges::binary_search(usual.reach.infected, job_.switched->mutant)) return false;
  TestRun listing = test_run_for({unit}, 1);
  listing.kind = RunKind::case_list;
  listing.limits.output_bytes = 0;
  const TestRunResult result = runner_.run(setup_.worker, listing);
  note_evidence(result);
  // A program that cannot even list its cases will fail its tests too.
  return result.ok() && result.output != usual.names;
}

TestRunResult MutantRuns::run_and_log(const TestRun& test_run) {
  const Batch& batch = test_run.units;
  const MeasuredUnit& first = baseline_.units[batch.front()];
  if (setup_.renews_files && !edit_runs_.empty()) rebuild_edit();
  if (is_edit()) edit_runs_.push_back(batch);

  const std::uint64_t start = flakiness_.now();
  TestRunResult result = run_confined(test_run);
  if (rebuild_failure_) // the run did not test the mutant
    result = {.status = RunStatus::broken, .summary = "could not be run again: " + *rebuild_failure_};
  if (result.status == RunStatus::passed)
    for (const UnitIndex unit : batch) flakiness_.note_pass(unit, start);
  if (result.ok() && result.recorded_failure) {
    flakiness_.mark_tolerant(batch.front());
    result_.showed_tolerated_failure = true;
  }
  ++work_.test_runs;
  if (result.status == RunStatus::hung) work_.hang_seconds += result.cost.wall_seconds;
  if (Lane& lane = result_.outcome.lane; lane == Lane::none || lane == Lane::fork)
    lane = result.forked ? Lane::fork : Lane::exec;
  if (settings_.all_logs) add_to_log(batch, result);
  note_evidence(result);
  has_left_files_ |= result.left_files;
  if (!first.test_case && (batch.size() > 1 || !baseline_.suites[first.test].cases.empty()))
    result_.whole_runs.insert(result_.whole_runs.end(), batch.begin(), batch.end());
  return result;
}

TestRunResult MutantRuns::run_confined(TestRun test_run) {
  if (is_edit()) test_run.renew_files = [&] { rebuild_edit(); };
  test_run.with_stand_ins = is_edit() && setup_.builder->uses_stand_ins();
  TestRunResult result = runner_.run(setup_.worker, test_run);
  // The baseline may not have seen the address, as when a test picks it by CMUTATE_WORKER_SLOT.
  if (result.denial && result.denial->kind == OutsideAccess::Kind::address) {
    if (is_edit()) setup_.builder->start_over();
    const TestRunResult unmutated = runner_.run(setup_.worker, {.units = test_run.units,
                                                                .kind = test_run.kind,
                                                                .limits = test_run.limits,
                                                                .variables = test_run.variables});
    if (is_edit()) rebuild_edit();
    if (std::ranges::count(unmutated.outside_accesses, result.denial->text, &OutsideAccess::text) > 0)
      result = runner_.run(setup_.worker, test_run);
  }
  const bool would_decide = !result.ok() && result.status != RunStatus::does_not_compile;
  if (result.denial && would_decide && setup_.canary == Canary::none) result.status = RunStatus::denied;
  return result;
}

void MutantRuns::rewrite_edit() {
  setup_.builder->start_over();
  apply_edit(job_, *setup_.builder);
}

void MutantRuns::rebuild_edit() {
  rewrite_edit();
  if (const std::optional<BuildFailure> failure = build())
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

std::optional<BuildFailure> MutantRuns::build() {
  if (!is_edit()) return std::nullopt;
  EditBuilder& builder = *setup_.builder;
  const bool had_stand_ins = builder.uses_stand_ins();
  std::optional<BuildFailure> failure = builder.build({});
  // A step that was denied a file may have gone on without it.
  if (builder.uses_stand_ins() != had_stand_ins) {
    rewrite_edit();
    failure = builder.build({});
  }
  if (failure && failure->cause == Cause::build_step_failed) failure = confirm_failed_step();
  if (failure) result_.log = std::move(failure->log);
  shorten_log();
  return failure;
}

// A step also fails when its tool has gone, or the disk is full. So the failure counts only if it repeats,
// and a build without the edit succeeds.
std::optional<BuildFailure> MutantRuns::confirm_failed_step() {
  EditBuilder& builder = *setup_.builder;
  builder.record_inputs(build_inputs_);
  std::optional<BuildFailure> failure = builder.build({});
  if (!failure || failure->cause != Cause::build_step_failed) return failure;
  builder.start_over();
  builder.write(job_.file->path, job_.file->text);
  std::optional<BuildFailure> control = builder.build({});
  if (!control) return failure;
  return BuildFailure{Cause::tool_failed, "its build fails, and so does one without the edit",
                      std::move(control->log)};
}

void MutantRuns::set_killer(UnitIndex killer, const TestRunResult& result, const Batch& after) {
  result_.killer = killer;
  result_.counters.clear();
  result_.inputs = {};
  result_.whole_runs = after;
  note_evidence(result);
  if (!settings_.all_logs) add_to_log(after.empty() ? Batch{killer} : after, result);
}

JobResult MutantRuns::finish(MutantOutcome outcome, std::vector<Batch> unconfirmed) {
  result_.unconfirmed = std::move(unconfirmed);
  outcome.lane = result_.outcome.lane;
  result_.outcome = std::move(outcome);
  result_.inputs.add(build_inputs_);
  return std::move(result_);
}

std::vector<Batch> MutantRuns::runs_up_to(UnitIndex killer) const {
  std::vector<Batch> runs = edit_runs_;
  while (!runs.empty() && runs.back() == Batch{killer}) runs.pop_back();
  runs.push_back({killer});
  return runs;
}

void MutantRuns::note_evidence(const TestRunResult& result) {
  for (const CounterUse& use : result.counts) result_.counters.push_back(use.counter);
  result_.inputs.add(result.inputs);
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
