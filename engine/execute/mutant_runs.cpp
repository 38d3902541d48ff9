#include "engine/execute/mutant_runs.hpp"

#include "engine/execute/limits.hpp"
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
                       const MutantSetup& setup)
    : runner_(runner), baseline_(runner.baseline()), flakiness_(flakiness), job_(job),
      settings_(*job.settings), setup_(setup) {
  if (is_edit()) job_result_.status.lane = Lane::rebuild;
}

TestRun MutantRuns::test_run_for(const Batch& batch, double patience) const {
  TestRun test_run{
      .units = batch,
      .limits = mutant_limits(runner_.test_of(batch.front()), baseline_, batch, settings_.limits, patience),
      .records_counts = true,
      .trap = setup_.canary == Canary::trap,
      .variables = {{"CMUTATE_MUTANT_ID", job_.mutant->id}}};
  if (is_edit() || !job_.switched) {
    test_run.active =
        SwitchSlots{.mutant = CMUTATE_MOST_PROBES}; // no mutant has it, but functions are traced
    return test_run;
  }
  const Suite& suite = baseline_.suites[baseline_.units[batch.front()].test];
  test_run.active = job_.switched;
  test_run.budget = loop_budget(baseline_, batch, settings_.limits);
  // Counts repeat exactly, so it is enough to see it pass what the test needs once more.
  if (test_run.budget && job_.known_to_spin && batch.size() == 1 && batch.front() == job_.last_killer)
    test_run.budget =
        LoopBudget{.common = turns_of_a_known_hang,
                   .extra = loop_budget(baseline_, batch, tight_limits(settings_.limits))->extra};
  test_run.forks = suite.forks && settings_.isolation != Isolation::exec &&
                   !std::ranges::binary_search(suite.startup_reach.infected, job_.switched->mutant);
  return test_run;
}

TestRunResult MutantRuns::run(const Batch& batch, double patience, bool alone) {
  TestRun test_run = test_run_for(batch, patience);
  test_run.alone = alone;
  return run_and_log(test_run);
}

// A batch's full limits are a multiple of those of all its cases, which is long to wait for one that hangs.
// So it gets little more than it needs, and then the case that ran out gets its own full limits.
TestRunResult MutantRuns::run_screened(const Batch& batch) {
  if (batch.size() == 1) return run(batch);
  const LimitSettings tight = tight_limits(settings_.limits);
  TestRun test_run = test_run_for(batch, 1);
  test_run.limits.cpu_seconds =
      mutant_limits(runner_.test_of(batch.front()), baseline_, batch, tight).cpu_seconds;
  if (test_run.budget) test_run.budget = loop_budget(baseline_, batch, tight);
  if (test_run.budget) test_run.budget->grace_seconds = 0;
  TestRunResult result = run_and_log(test_run);
  if (!ran_out(result)) return result;
  if (const std::optional<UnitIndex> failed_case = result.failed_case) {
    result = run({*failed_case});
    result.failed_case = failed_case;
    if (ran_out(result)) return result;
  }
  return run(batch);
}

TestRunResult MutantRuns::run_and_log(const TestRun& test_run) {
  const Batch& batch = test_run.units;
  const MeasuredUnit& first = baseline_.units[batch.front()];
  if (setup_.renews_files && !edit_runs_.empty()) renew_edit(first.test);
  if (is_edit()) edit_runs_.push_back(batch);

  const std::uint64_t start = flakiness_.now();
  TestRunResult result = run_confined(test_run);
  if (rebuild_failure_) // so the run was not of the mutant
    result = {.status = RunStatus::broken, .summary = "could not be run again: " + *rebuild_failure_};
  if (result.status == RunStatus::passed)
    for (const UnitIndex unit : batch) flakiness_.note_pass(unit, start);
  if (setup_.canary == Canary::none)
    flakiness_.count_run(result.status == RunStatus::hung ? result.cost.wall_seconds : 0);
  if (Lane& lane = job_result_.status.lane; lane == Lane::none || lane == Lane::fork)
    lane = result.forked ? Lane::fork : Lane::exec;
  if (settings_.all_logs) add_to_log(batch, result);
  note_counters(result);
  job_result_.ran_whole_test |= !first.part && !baseline_.suites[first.test].cases.empty();
  return result;
}

TestRunResult MutantRuns::run_confined(TestRun test_run) {
  const std::size_t test = baseline_.units[test_run.units.front()].test;
  if (is_edit()) test_run.renew_files = [&] { renew_edit(test); };
  test_run.with_stand_ins = is_edit() && setup_.builder->uses_stand_ins();
  TestRunResult result = runner_.run(setup_.slot, test_run);
  // The baseline may not have seen the address, as when a test picks it by CMUTATE_WORKER_SLOT.
  if (result.denial && result.denial->kind == OutsideAct::Kind::address) {
    if (is_edit()) runner_.pool().start_over(setup_.slot);
    const TestRunResult unmutated = runner_.run(
        setup_.slot, {.units = test_run.units, .limits = test_run.limits, .variables = test_run.variables});
    if (is_edit()) renew_edit(test);
    if (std::ranges::count(unmutated.outside_acts, result.denial->text, &OutsideAct::text) > 0)
      result = runner_.run(setup_.slot, test_run);
  }
  const bool would_decide = !result.fine() && result.status != RunStatus::misfit;
  if (result.denial && would_decide && setup_.canary == Canary::none) result.status = RunStatus::denied;
  return result;
}

void MutantRuns::write_edit_afresh() {
  runner_.pool().start_over(setup_.slot);
  setup_.builder->write(job_.file->path, job_.file->mutated_text(*job_.mutant));
}

void MutantRuns::renew_edit(std::size_t test) {
  write_edit_afresh();
  if (const std::optional<BuildFailure> failure = build(test)) rebuild_failure_ = failure->reason;
}

bool MutantRuns::fails_unmutated(UnitIndex unit, unsigned runs) {
  TestRun control = test_run_for({unit}, 2);
  control.active.reset();
  for (unsigned count = 0; !is_edit() && count < runs; ++count)
    if (!runner_.run(setup_.slot, control).fine()) return true;
  return false;
}

bool MutantRuns::blames_mutant(const TestRunResult& result) const {
  return is_edit() || setup_.canary != Canary::none || result.probe_memory.active_reached != 0;
}

std::optional<BuildFailure> MutantRuns::build(std::optional<std::size_t> test) {
  if (!is_edit()) return std::nullopt;
  EditBuilder& builder = *setup_.builder;
  const std::vector<std::string> targets = test ? runner_.targets_for(*test) : std::vector<std::string>();
  const bool had_stand_ins = builder.uses_stand_ins();
  std::optional<BuildFailure> failure = builder.build(targets);
  if (builder.uses_stand_ins() !=
      had_stand_ins) { // a step that was denied a file may have gone on without it
    write_edit_afresh();
    failure = builder.build(targets);
  }
  if (failure && failure->verdict == Verdict::killed) failure = confirm_failed_step(targets);
  if (failure) job_result_.log = std::move(failure->log);
  shorten_log();
  return failure;
}

// A step also fails when its tool has gone, or the disk is full.
std::optional<BuildFailure> MutantRuns::confirm_failed_step(const std::vector<std::string>& targets) {
  EditBuilder& builder = *setup_.builder;
  std::optional<BuildFailure> failure = builder.build(targets);
  if (!failure || failure->verdict != Verdict::killed) return failure;
  runner_.pool().start_over(setup_.slot);
  builder.write(job_.file->path, job_.file->text);
  std::optional<BuildFailure> control = builder.build(targets);
  if (!control) return failure;
  return BuildFailure{Verdict::runtime_error, "its build fails, and so does one without the edit",
                      std::move(control->log)};
}

void MutantRuns::rest_on(UnitIndex killer, const TestRunResult& result) {
  job_result_.counters.clear();
  job_result_.ran_whole_test = false;
  note_counters(result);
  if (!settings_.all_logs) add_to_log({killer}, result);
}

JobResult MutantRuns::result_with(MutantStatus status) {
  status.lane = job_result_.status.lane;
  job_result_.status = std::move(status);
  return std::move(job_result_);
}

std::vector<Batch> MutantRuns::runs_up_to(UnitIndex killer) const {
  std::vector<Batch> runs = edit_runs_;
  while (!runs.empty() && runs.back() == Batch{killer}) runs.pop_back();
  runs.push_back({killer});
  return runs;
}

void MutantRuns::note_counters(const TestRunResult& result) {
  for (const CounterUse& use : result.counts) job_result_.counters.push_back(use.counter);
}

void MutantRuns::add_to_log(const Batch& batch, const TestRunResult& result) {
  job_result_.log.append("$ ")
      .append(shell_join(runner_.command_for(batch).arguments))
      .append("\n")
      .append(result.output);
  shorten_log();
}

void MutantRuns::shorten_log() {
  constexpr std::string_view gap = "\n[...]\n";
  const std::uint64_t allowed = settings_.limits.max_log_bytes;
  const std::uint64_t most = settings_.all_logs ? allowed : std::min(allowed, usual_log_bytes);
  std::string& log = job_result_.log;
  if (log.size() <= most) return;
  log.erase(most / 2, log.size() - most);
  if (most >= 2 * gap.size()) log.replace(most / 2, gap.size(), gap);
}

} // namespace cmutate
