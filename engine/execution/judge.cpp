#include "engine/execution/judge.hpp"

#include "engine/execution/limits.hpp"
#include "engine/support/shell.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>

namespace cmutate {
namespace {

/// A few runs of the baseline miss a test that fails now and then, so until a unit has this many consistent
/// runs, each of its kills is run again.
constexpr unsigned runs_to_trust = 8;
constexpr std::uint64_t usual_log_bytes = 32'000;

} // namespace

/// The runs for one mutant, up to its verdict.
class Judge::Hearing {
public:
  /// With an editor, the mutant is a real edit; without, its switch.
  Hearing(Judge& judge, unsigned slot, const Candidate& candidate, Editor* editor,
          Canary canary = Canary::none)
      : judge_(judge), baseline_(judge.baseline_), slot_(slot), candidate_(candidate),
        settings_(*candidate.settings), editor_(editor), canary_(canary) {}

  Ruling hold(std::span<const UnitIndex> likely_killers) {
    const UnitChoice& choice = candidate_.choice;
    judgement_.covered_by = choice.covering;
    judgement_.chosen_by = choice.rule;
    if (editor_ != nullptr) judgement_.lane = Lane::rebuild;

    const std::vector<UnitIndex> units = judge_.able_to_kill(judge_.planner_.with_quick_cases(
        (editor_ != nullptr ? candidate_.if_not_killed.value_or(choice) : choice).to_run));
    if (!decided_by(judge_.planner_.plan(units, likely_killers)) &&
        !(settings_.confirm_survivors && decided_by(whole_tests())) && !build_decides({}))
      conclude_undetected(units.empty());
    return {std::move(judgement_), std::move(log_), std::move(counters_), ran_whole_test_};
  }

  /// The runs for one edit share its files, since fresh ones take another build. With this they get that.
  void renew_files_for_each_run() { renews_files_ = true; }

  /// The runs that came before the killer's own, and then that.
  std::vector<Batch> runs_up_to(UnitIndex killer) const {
    std::vector<Batch> runs = runs_;
    while (!runs.empty() && runs.back() == Batch{killer}) runs.pop_back();
    runs.push_back({killer});
    return runs;
  }

private:
  const Suite& suite_of(UnitIndex unit) const { return baseline_.suites[baseline_.units[unit].test]; }

  /// The whole test that a unit is part of, if that can kill.
  std::optional<UnitIndex> usable_whole(UnitIndex unit) const {
    const std::optional<UnitIndex> whole = suite_of(unit).whole;
    return whole && judge_.can_kill(*whole) ? whole : std::nullopt;
  }

  std::vector<Batch> whole_tests() const {
    std::set<Batch> wholes;
    for (const UnitIndex unit : candidate_.choice.covering)
      if (const std::optional<UnitIndex> whole = usable_whole(unit)) wholes.insert({*whole});
    return {wholes.begin(), wholes.end()};
  }

  void conclude_undetected(bool nothing_ran) {
    const std::vector<UnitIndex>& covering = candidate_.choice.covering;
    if (covering.empty()) {
      judgement_.verdict = candidate_.choice.if_uncovered;
    } else if (judge_.able_to_kill(covering).empty()) {
      judgement_.verdict = Verdict::neutral;
      judgement_.reason = "only tests that fail or are flaky with no mutant on run it";
    } else {
      judgement_.verdict = Verdict::survived;
      if (nothing_ran)
        judgement_.reason = "in every test that runs it, it gives the same value as the original";
    }
  }

  bool decided_by(const std::vector<Batch>& batches) {
    return std::ranges::any_of(batches, [&](const Batch& batch) {
      const std::size_t test = baseline_.units[batch.front()].test;
      return !passed_whole_.contains(test) &&
             ((editor_ != nullptr && build_decides(judge_.runner_.targets_for(test))) ||
              batch_decides(batch));
    });
  }

  bool build_decides(const std::vector<std::string>& targets) {
    std::optional<BuildFailure> failure = editor_ == nullptr ? std::nullopt : editor_->build(targets);
    if (!failure) return false;
    judgement_.verdict = failure->verdict;
    judgement_.reason = std::move(failure->reason);
    log_ = std::move(failure->log);
    shorten_log();
    return true;
  }

  bool batch_decides(const Batch& batch) {
    const TrialResult result = batch.size() > 1 ? run_screened(batch) : run(batch);
    judgement_.tests_completed += static_cast<std::uint32_t>(batch.size());
    if (result.fine()) {
      for (const UnitIndex unit : batch) ++judge_.records_[unit].consistent_runs;
      if (!baseline_.units[batch.front()].part) passed_whole_.insert(baseline_.units[batch.front()].test);
      return false;
    }
    if (result.finding == Finding::misfit)
      return decide(Verdict::compile_error, "it does not compile in an instantiation of its template");
    if (result.finding == Finding::broken)
      return decide(Verdict::runtime_error, describe(batch.front(), result));

    const bool budget_spent = result.finding == Finding::hung && result.board.spent != 0;
    if (result.finding != Finding::incomplete && (batch.size() == 1 || (budget_spent && result.culprit)))
      return failure_stands(result.culprit.value_or(batch.front()), result);
    return doubtful_batch_decides(batch, result);
  }

  /// The baseline vouches for each case alone and for the whole, but for no other set of cases. Nor does a
  /// run in which the chosen cases did not execute say anything.
  bool doubtful_batch_decides(const Batch& batch, const TrialResult& result) {
    if (batch.size() > 1 && result.culprit) {
      const TrialResult alone = run({*result.culprit});
      if (alone.finding == result.finding && alone.finding != Finding::incomplete) {
        ++judge_.records_[*result.culprit].consistent_runs;
        if (baseline_.units[*result.culprit].steady && !judge_.records_[*result.culprit].doubtful &&
            blames_mutant(alone))
          return detect(*result.culprit, alone);
        if (failure_stands(*result.culprit, alone)) return true;
      }
    }
    if (const std::optional<UnitIndex> whole = usable_whole(batch.front())) return batch_decides({*whole});
    if (batch.size() == 1) return decide(Verdict::runtime_error, describe(batch.front(), result));
    return std::ranges::any_of(
        batch, [&](UnitIndex unit) { return judge_.can_kill(unit) && batch_decides({unit}); });
  }

  /// A batch's full budget is a hundred times that of all its cases, which is long to wait for one that
  /// hangs. So it gets little more than it needs, and then the case that ran out gets its own full budget.
  TrialResult run_screened(const Batch& batch) {
    Trial trial = trial_for(batch, 1);
    LimitSettings tight = settings_.limits;
    tight.loop_budget = std::min<std::uint64_t>(tight.loop_budget, 2);
    if (trial.budget) trial.budget = loop_budget(baseline_, batch, tight);
    if (trial.budget) trial.budget->grace_seconds = 0;
    TrialResult result = run_trial(std::move(trial));
    if (result.board.spent == 0) return result;
    if (const std::optional<UnitIndex> culprit = result.culprit) {
      result = run({*culprit});
      result.culprit = culprit;
      if (result.board.spent != 0) return result;
    }
    return run(batch);
  }

  bool blames_mutant(const TrialResult& result) const {
    return editor_ != nullptr || canary_ != Canary::none || result.board.active_reached != 0;
  }

  /// Whether one unit's failure or hang is the mutant's doing. In doubt, it runs again.
  bool failure_stands(UnitIndex unit, const TrialResult& first) {
    UnitRecord& record = judge_.records_[unit];
    const unsigned retries = settings_.limits.max_flaky_retries;
    const bool by_clock = first.finding == Finding::hung && first.ending == Ending::over_wall_time;
    const bool in_doubt =
        by_clock || !blames_mutant(first) || record.doubtful || !baseline_.units[unit].steady;
    const bool untried = first.finding == Finding::failed && record.consistent_runs < runs_to_trust;
    if (retries == 0 || (!in_doubt && !untried)) return detect(unit, first);

    if (in_doubt) judge_.note_retry(candidate_);
    const TrialResult second = run({unit}, by_clock ? 2 : 1, !blames_mutant(first));
    if (second.finding == Finding::broken) return decide(Verdict::runtime_error, describe(unit, second));
    if (!second.fine() && blames_mutant(second) && !record.doubtful) {
      ++record.consistent_runs;
      return detect(unit, second);
    }
    if (by_clock && second.fine()) return false; // it was only slow
    return wins_majority(unit, first, second);
  }

  bool wins_majority(UnitIndex unit, const TrialResult& first, const TrialResult& second) {
    UnitRecord& record = judge_.records_[unit];
    const unsigned retries = settings_.limits.max_flaky_retries;
    record.doubtful = true;
    judge_.note_retry(candidate_);
    if (fails_unmutated(unit)) {
      record.flaky = true;
      return false;
    }
    const auto kills = [&](const TrialResult& result) {
      return (result.finding == Finding::failed || result.finding == Finding::hung) && blames_mutant(result)
                 ? 1U
                 : 0U;
    };
    unsigned failures = kills(first) + kills(second);
    for (unsigned retry = 1; retry < retries; ++retry) failures += kills(run({unit}));
    return 2 * failures > retries + 1 && detect(unit, first);
  }

  bool fails_unmutated(UnitIndex unit) {
    if (editor_ != nullptr) return false; // the edit cannot be switched off
    Trial control = trial_for({unit}, 2);
    control.active.reset();
    for (unsigned count = 0; count < 2 * settings_.limits.max_flaky_retries; ++count)
      if (!judge_.runner_.run(slot_, control).fine()) return true;
    return false;
  }

  bool detect(UnitIndex unit, const TrialResult& result) {
    judgement_.killed_by = unit;
    counters_.clear();
    ran_whole_test_ = false;
    note_counters(result);
    if (std::ranges::count(judgement_.covered_by, unit) == 0) judgement_.covered_by.push_back(unit);
    if (!settings_.all_logs) add_to_log({unit}, result);
    return decide(result.finding == Finding::hung ? Verdict::timeout : Verdict::killed,
                  describe(unit, result));
  }

  void note_counters(const TrialResult& result) {
    for (const CounterUse& use : result.counts) counters_.push_back(use.counter);
  }

  bool decide(Verdict verdict, std::string reason) {
    judgement_.verdict = verdict;
    judgement_.reason = std::move(reason);
    return true;
  }

  std::string describe(UnitIndex unit, const TrialResult& result) const {
    return baseline_.units[unit].description.id + " " + result.summary;
  }

  Trial trial_for(const Batch& batch, double patience) const {
    Trial trial{.units = batch,
                .limits = mutant_limits(judge_.runner_.test_of(batch.front()), baseline_, batch,
                                        settings_.limits, patience),
                .trap = canary_ == Canary::trap,
                .variables = {{"CMUTATE_MUTANT_ID", candidate_.mutant->id}}};
    if (editor_ != nullptr || !candidate_.switched) {
      trial.active = SwitchSlots{.mutant = CMUTATE_MOST_PROBES}; // no mutant has it, but functions are traced
      return trial;
    }
    const Suite& suite = suite_of(batch.front());
    trial.active = candidate_.switched;
    trial.budget = loop_budget(baseline_, batch, settings_.limits);
    trial.forks = suite.forks && settings_.isolation != Isolation::exec &&
                  !std::ranges::binary_search(suite.startup_reach.infected, candidate_.switched->mutant);
    return trial;
  }

  TrialResult run(const Batch& batch, double patience = 1, bool alone = false) {
    if (renews_files_ && !runs_.empty()) renew_files(batch);
    if (editor_ != nullptr) runs_.push_back(batch);
    Trial trial = trial_for(batch, patience);
    trial.alone = alone;
    return run_trial(std::move(trial));
  }

  TrialResult run_trial(Trial trial) {
    const Batch& batch = trial.units;
    trial.records_counts = true;
    TrialResult result = judge_.runner_.run(slot_, trial);
    if (canary_ == Canary::none) ++judge_.test_runs_;
    if (result.finding == Finding::hung) judge_.hang_seconds_ += result.cost.wall_seconds;
    if (editor_ == nullptr && judgement_.lane != Lane::exec)
      judgement_.lane = result.forked ? Lane::fork : Lane::exec;
    if (settings_.all_logs) add_to_log(batch, result);
    note_counters(result);
    ran_whole_test_ |= !baseline_.units[batch.front()].part && !suite_of(batch.front()).cases.empty();
    return result;
  }

  void renew_files(const Batch& batch) {
    judge_.pool().start_over(slot_);
    editor_->write(candidate_.file->path, candidate_.file->mutated_text(*candidate_.mutant));
    editor_->build(judge_.runner_.targets_for(baseline_.units[batch.front()].test));
  }

  void add_to_log(const Batch& batch, const TrialResult& result) {
    log_.append("$ ")
        .append(shell_join(judge_.runner_.command_for(batch).arguments))
        .append("\n")
        .append(result.output);
    shorten_log();
  }

  void shorten_log() {
    constexpr std::string_view gap = "\n[...]\n";
    const std::uint64_t allowed = settings_.limits.max_log_bytes;
    const std::uint64_t most = settings_.all_logs ? allowed : std::min(allowed, usual_log_bytes);
    if (log_.size() <= most) return;
    log_.erase(most / 2, log_.size() - most);
    if (most >= 2 * gap.size()) log_.replace(most / 2, gap.size(), gap);
  }

  Judge& judge_;
  const Baseline& baseline_;
  unsigned slot_;
  const Candidate& candidate_;
  const Settings& settings_;
  Editor* editor_;
  Canary canary_;
  Judgement judgement_;
  std::string log_;
  std::vector<std::uint32_t> counters_;
  bool ran_whole_test_ = false;
  bool renews_files_ = false;
  std::vector<Batch> runs_;
  /// The tests that have passed whole, and so need no more of their cases run.
  std::set<std::size_t> passed_whole_;
};

Judge::Judge(SandboxPool& pool, const TestList& list, const Baseline& baseline)
    : baseline_(baseline), runner_(pool, list, baseline), planner_(baseline),
      records_(baseline.units.size()) {}

Ruling Judge::by_switch(unsigned slot, const Candidate& candidate,
                        std::span<const UnitIndex> likely_killers) {
  return with_retries(candidate,
                      [&] { return Hearing(*this, slot, candidate, nullptr).hold(likely_killers); });
}

Ruling Judge::as_canary(const Candidate& candidate, bool trap) {
  const Canary canary = trap ? Canary::trap : Canary::harmless;
  return with_retries(candidate, [&] { return Hearing(*this, 0, candidate, nullptr, canary).hold({}); });
}

Trial Judge::control_trial(const Batch& batch, const LimitSettings& settings) const {
  Trial control{.units = batch, .limits = baseline_limits(runner_.test_of(batch.front()), settings)};
  control.limits.wall_seconds = 30;
  for (const UnitIndex unit : batch)
    control.limits.wall_seconds += 20 * baseline_.units[unit].cost.wall_seconds;
  return control;
}

void Judge::check_again(unsigned slot, UnitIndex unit, const LimitSettings& settings) {
  Trial control = control_trial({unit}, settings);
  control.forks = baseline_.suites[baseline_.units[unit].test].forks;
  try {
    const Finding finding = runner_.run(slot, control).finding;
    if (finding == Finding::failed || finding == Finding::hung) records_[unit].flaky = true;
  } catch (const SupervisorLost&) { // NOLINT(bugprone-empty-catch): that says nothing about the test
  }
}

bool Judge::fails_after_others(unsigned slot, const std::vector<Batch>& batches,
                               const LimitSettings& settings) {
  bool fails = false;
  pool().hold(slot, [&](Sandbox&) {
    for (const Batch& batch : batches) fails = !runner_.run(slot, control_trial(batch, settings)).fine();
  });
  return fails;
}

bool Judge::can_kill(UnitIndex unit) const {
  return baseline_.units[unit].health == Health::good && !records_[unit].flaky;
}

std::vector<UnitIndex> Judge::able_to_kill(std::vector<UnitIndex> units) const {
  std::erase_if(units, [&](UnitIndex unit) { return !can_kill(unit); });
  return units;
}

bool Judge::reaches(const Candidate& candidate) const {
  return candidate.switched && std::ranges::any_of(candidate.choice.to_run, [&](UnitIndex unit) {
           return can_kill(unit) &&
                  std::ranges::binary_search(baseline_.units[unit].reach.reached, candidate.switched->mutant);
         });
}

Ruling Judge::by_edit(unsigned slot, const Candidate& candidate, const EditRules& rules,
                      std::span<const UnitIndex> likely_killers) {
  std::vector<Batch> runs;
  const auto hear = [&](bool renews_files) {
    Ruling ruling;
    pool().hold(slot, [&](Sandbox& sandbox) {
      Editor editor(sandbox, rules);
      editor.write(candidate.file->path, candidate.file->mutated_text(*candidate.mutant));
      Hearing hearing(*this, slot, candidate, &editor);
      if (renews_files) hearing.renew_files_for_each_run();
      ruling = hearing.hold(likely_killers);
      const std::optional<UnitIndex> killer = ruling.judgement.killed_by;
      runs = killer ? hearing.runs_up_to(*killer) : std::vector<Batch>();
    });
    return ruling;
  };
  return with_retries(candidate, [&] {
    Ruling ruling = hear(false);
    if (runs.size() > 1 && fails_after_others(slot, runs, candidate.settings->limits)) ruling = hear(true);
    return ruling;
  });
}

Ruling Judge::with_retries(const Candidate& candidate, const std::function<Ruling()>& attempt) {
  const auto start = std::chrono::steady_clock::now();
  Ruling ruling;
  for (unsigned retry = 0;; ++retry) {
    try {
      ruling = attempt();
    } catch (const SupervisorLost& lost) {
      ruling = {{.verdict = Verdict::runtime_error,
                 .reason = lost.what(),
                 .covered_by = candidate.choice.covering}};
    }
    if (ruling.judgement.verdict != Verdict::runtime_error ||
        retry >= candidate.settings->limits.max_flaky_retries)
      break;
    note_retry(candidate);
  }
  ruling.judgement.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return ruling;
}

void Judge::note_retry(const Candidate& candidate) {
  const std::scoped_lock lock(retried_mutex_);
  retried_.insert(candidate.mutant);
}

void Judge::account(WorkDone& work) const {
  const std::scoped_lock lock(retried_mutex_);
  work.test_runs += test_runs_;
  work.hang_seconds += hang_seconds_;
  work.retried_mutants += retried_.size();
}

} // namespace cmutate
