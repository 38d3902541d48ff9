#include "engine/execution/mutant_runs.hpp"

#include "engine/execution/limits.hpp"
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

MutantRuns::MutantRuns(TrialRunner& runner, Standings& standings, const Candidate& candidate,
                       const Staging& staging)
    : runner_(runner), baseline_(runner.baseline()), standings_(standings), candidate_(candidate),
      settings_(*candidate.settings), staging_(staging) {
  if (is_edit()) ruling_.judgement.lane = Lane::rebuild;
}

Trial MutantRuns::trial_for(const Batch& batch, double patience) const {
  Trial trial{.units = batch,
              .limits =
                  mutant_limits(runner_.test_of(batch.front()), baseline_, batch, settings_.limits, patience),
              .records_counts = true,
              .trap = staging_.canary == Canary::trap,
              .variables = {{"CMUTATE_MUTANT_ID", candidate_.mutant->id}}};
  if (is_edit() || !candidate_.switched) {
    trial.active = SwitchSlots{.mutant = CMUTATE_MOST_PROBES}; // no mutant has it, but functions are traced
    return trial;
  }
  const Suite& suite = baseline_.suites[baseline_.units[batch.front()].test];
  trial.active = candidate_.switched;
  trial.budget = loop_budget(baseline_, batch, settings_.limits);
  // Counts repeat exactly, so it is enough to see it pass what the test needs once more.
  if (trial.budget && candidate_.known_to_spin && batch.size() == 1 &&
      batch.front() == candidate_.last_killer)
    trial.budget = LoopBudget{.common = turns_of_a_known_hang,
                              .extra = loop_budget(baseline_, batch, tight_limits(settings_.limits))->extra};
  trial.forks = suite.forks && settings_.isolation != Isolation::exec &&
                !std::ranges::binary_search(suite.startup_reach.infected, candidate_.switched->mutant);
  return trial;
}

TrialResult MutantRuns::run(const Batch& batch, double patience, bool alone) {
  Trial trial = trial_for(batch, patience);
  trial.alone = alone;
  return run_trial(trial);
}

// A batch's full limits are a multiple of those of all its cases, which is long to wait for one that hangs.
// So it gets little more than it needs, and then the case that ran out gets its own full limits.
TrialResult MutantRuns::run_screened(const Batch& batch) {
  if (batch.size() == 1) return run(batch);
  const LimitSettings tight = tight_limits(settings_.limits);
  Trial trial = trial_for(batch, 1);
  trial.limits.cpu_seconds =
      mutant_limits(runner_.test_of(batch.front()), baseline_, batch, tight).cpu_seconds;
  if (trial.budget) trial.budget = loop_budget(baseline_, batch, tight);
  if (trial.budget) trial.budget->grace_seconds = 0;
  TrialResult result = run_trial(trial);
  if (!ran_out(result)) return result;
  if (const std::optional<UnitIndex> culprit = result.culprit) {
    result = run({*culprit});
    result.culprit = culprit;
    if (ran_out(result)) return result;
  }
  return run(batch);
}

TrialResult MutantRuns::run_trial(const Trial& trial) {
  const Batch& batch = trial.units;
  const MeasuredUnit& first = baseline_.units[batch.front()];
  if (staging_.renews_files && !edit_runs_.empty()) renew_edit(first.test);
  if (is_edit()) edit_runs_.push_back(batch);

  const std::uint64_t start = standings_.now();
  TrialResult result = run_confined(trial);
  if (rebuild_failure_) // so the run was not of the mutant
    result = {.finding = Finding::broken, .summary = "could not be run again: " + *rebuild_failure_};
  if (result.finding == Finding::passed)
    for (const UnitIndex unit : batch) standings_.note_pass(unit, start);
  if (staging_.canary == Canary::none)
    standings_.count_run(result.finding == Finding::hung ? result.cost.wall_seconds : 0);
  if (Lane& lane = ruling_.judgement.lane; lane == Lane::none || lane == Lane::fork)
    lane = result.forked ? Lane::fork : Lane::exec;
  if (settings_.all_logs) add_to_log(batch, result);
  note_counters(result);
  ruling_.ran_whole_test |= !first.part && !baseline_.suites[first.test].cases.empty();
  return result;
}

TrialResult MutantRuns::run_confined(Trial trial) {
  const std::size_t test = baseline_.units[trial.units.front()].test;
  if (is_edit()) trial.renew_files = [&] { renew_edit(test); };
  trial.with_stand_ins = is_edit() && staging_.editor->uses_stand_ins();
  TrialResult result = runner_.run(staging_.slot, trial);
  // The baseline may not have seen the address, as when a test picks it by CMUTATE_WORKER_SLOT.
  if (result.denial && result.denial->kind == OutsideAct::Kind::address) {
    if (is_edit()) runner_.pool().start_over(staging_.slot);
    const TrialResult unmutated = runner_.run(
        staging_.slot, {.units = trial.units, .limits = trial.limits, .variables = trial.variables});
    if (is_edit()) renew_edit(test);
    if (std::ranges::count(unmutated.outside_acts, result.denial->text, &OutsideAct::text) > 0)
      result = runner_.run(staging_.slot, trial);
  }
  const bool would_decide = !result.fine() && result.finding != Finding::misfit;
  if (result.denial && would_decide && staging_.canary == Canary::none) result.finding = Finding::denied;
  return result;
}

void MutantRuns::write_edit_afresh() {
  runner_.pool().start_over(staging_.slot);
  staging_.editor->write(candidate_.file->path, candidate_.file->mutated_text(*candidate_.mutant));
}

void MutantRuns::renew_edit(std::size_t test) {
  write_edit_afresh();
  if (const std::optional<BuildFailure> failure = build(test)) rebuild_failure_ = failure->reason;
}

bool MutantRuns::fails_unmutated(UnitIndex unit, unsigned runs) {
  Trial control = trial_for({unit}, 2);
  control.active.reset();
  for (unsigned count = 0; !is_edit() && count < runs; ++count)
    if (!runner_.run(staging_.slot, control).fine()) return true;
  return false;
}

bool MutantRuns::blames_mutant(const TrialResult& result) const {
  return is_edit() || staging_.canary != Canary::none || result.board.active_reached != 0;
}

std::optional<BuildFailure> MutantRuns::build(std::optional<std::size_t> test) {
  if (!is_edit()) return std::nullopt;
  Editor& editor = *staging_.editor;
  const std::vector<std::string> targets = test ? runner_.targets_for(*test) : std::vector<std::string>();
  const bool had_stand_ins = editor.uses_stand_ins();
  std::optional<BuildFailure> failure = editor.build(targets);
  if (editor.uses_stand_ins() != had_stand_ins) { // a step that was denied a file may have gone on without it
    write_edit_afresh();
    failure = editor.build(targets);
  }
  if (failure && failure->verdict == Verdict::killed) failure = confirm_failed_step(targets);
  if (failure) ruling_.log = std::move(failure->log);
  shorten_log();
  return failure;
}

// A step also fails when its tool has gone, or the disk is full.
std::optional<BuildFailure> MutantRuns::confirm_failed_step(const std::vector<std::string>& targets) {
  Editor& editor = *staging_.editor;
  std::optional<BuildFailure> failure = editor.build(targets);
  if (!failure || failure->verdict != Verdict::killed) return failure;
  runner_.pool().start_over(staging_.slot);
  editor.write(candidate_.file->path, candidate_.file->text);
  std::optional<BuildFailure> control = editor.build(targets);
  if (!control) return failure;
  return BuildFailure{Verdict::runtime_error, "its build fails, and so does one without the edit",
                      std::move(control->log)};
}

void MutantRuns::rest_on(UnitIndex killer, const TrialResult& result) {
  ruling_.counters.clear();
  ruling_.ran_whole_test = false;
  note_counters(result);
  if (!settings_.all_logs) add_to_log({killer}, result);
}

Ruling MutantRuns::ruling_with(Judgement judgement) {
  judgement.lane = ruling_.judgement.lane;
  ruling_.judgement = std::move(judgement);
  return std::move(ruling_);
}

std::vector<Batch> MutantRuns::runs_up_to(UnitIndex killer) const {
  std::vector<Batch> runs = edit_runs_;
  while (!runs.empty() && runs.back() == Batch{killer}) runs.pop_back();
  runs.push_back({killer});
  return runs;
}

void MutantRuns::note_counters(const TrialResult& result) {
  for (const CounterUse& use : result.counts) ruling_.counters.push_back(use.counter);
}

void MutantRuns::add_to_log(const Batch& batch, const TrialResult& result) {
  ruling_.log.append("$ ")
      .append(shell_join(runner_.command_for(batch).arguments))
      .append("\n")
      .append(result.output);
  shorten_log();
}

void MutantRuns::shorten_log() {
  constexpr std::string_view gap = "\n[...]\n";
  const std::uint64_t allowed = settings_.limits.max_log_bytes;
  const std::uint64_t most = settings_.all_logs ? allowed : std::min(allowed, usual_log_bytes);
  std::string& log = ruling_.log;
  if (log.size() <= most) return;
  log.erase(most / 2, log.size() - most);
  if (most >= 2 * gap.size()) log.replace(most / 2, gap.size(), gap);
}

} // namespace cmutate
