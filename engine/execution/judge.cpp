#include "engine/execution/judge.hpp"

#include "engine/execution/hearing.hpp"
#include "engine/execution/limits.hpp"

#include <algorithm>
#include <chrono>

namespace cmutate {

Judge::Judge(SandboxPool& pool, const TestList& list, const Baseline& baseline)
    : baseline_(baseline), runner_(pool, list, baseline), planner_(baseline), standings_(baseline) {
  // Tests whose baseline was cached, or measured on another machine, have not run in this pool.
  for (const MeasuredUnit& unit : baseline.units)
    for (const std::string& act : unit.outside_acts) pool.known_acts().add(act);
}

Ruling Judge::by_switch(unsigned slot, const Candidate& candidate,
                        std::span<const UnitIndex> likely_killers) {
  return hear_switch(candidate, {.slot = slot}, likely_killers);
}

Ruling Judge::as_canary(const Candidate& candidate, bool trap) {
  return hear_switch(candidate, {.canary = trap ? Canary::trap : Canary::harmless}, {});
}

Ruling Judge::hear_switch(const Candidate& candidate, const Staging& staging,
                          std::span<const UnitIndex> likely_killers) {
  return with_retries(candidate, [&] {
    MutantRuns runs(runner_, standings_, candidate, staging);
    return hear(runs, standings_, baseline_, planner_, likely_killers);
  });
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
  // A worker that fails says nothing about the test, and the kills must not stand unchecked.
  for (unsigned attempt = 0; attempt <= settings.max_flaky_retries; ++attempt) {
    try {
      const std::uint64_t start = standings_.now();
      const TrialResult result = runner_.run(slot, control);
      if (result.finding == Finding::broken) continue;
      if (result.fine()) standings_.note_pass(unit, start);
      if (!result.fine()) mark_flaky(unit);
      return;
    } catch (const SupervisorLost&) {
      continue;
    }
  }
  throw Error("cannot run " + baseline_.units[unit].description.id + " to check that it still passes",
              "Check the machine's memory and its limit on processes, and run again.");
}

bool Judge::fails_after_others(unsigned slot, const std::vector<Batch>& batches,
                               const LimitSettings& settings) {
  bool fails = false;
  pool().hold(slot, [&](Sandbox&) {
    for (const Batch& batch : batches) fails = !runner_.run(slot, control_trial(batch, settings)).fine();
  });
  return fails;
}

bool Judge::reaches(const Candidate& candidate) const {
  return candidate.switched && std::ranges::any_of(candidate.choice.to_run, [&](UnitIndex unit) {
           return standings_.can_kill(unit) &&
                  std::ranges::binary_search(baseline_.units[unit].reach.reached, candidate.switched->mutant);
         });
}

Ruling Judge::by_edit(unsigned slot, const Candidate& candidate, const EditRules& rules,
                      std::span<const UnitIndex> likely_killers) {
  EditRules own_rules = rules;
  if (!candidate.edit_targets.empty()) own_rules.targets = candidate.edit_targets;
  std::vector<Batch> runs;
  const auto hear_edit = [&](bool renews_files) {
    Ruling ruling;
    pool().hold(slot, [&](Sandbox& sandbox) {
      Editor editor(sandbox, own_rules);
      editor.write(candidate.file->path, candidate.file->mutated_text(*candidate.mutant));
      MutantRuns edit_runs(runner_, standings_, candidate, {slot, &editor, renews_files});
      ruling = hear(edit_runs, standings_, baseline_, planner_, likely_killers);
      const std::optional<UnitIndex> killer = ruling.judgement.killed_by;
      runs = killer ? edit_runs.runs_up_to(*killer) : std::vector<Batch>();
    });
    return ruling;
  };
  return with_retries(candidate, [&] {
    Ruling ruling = hear_edit(false);
    if (runs.size() > 1 && fails_after_others(slot, runs, candidate.settings->limits))
      ruling = hear_edit(true);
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
    const bool was_denied = ruling.judgement.reason.find(was_not_allowed) != std::string::npos;
    if (ruling.judgement.verdict != Verdict::runtime_error || was_denied ||
        retry >= candidate.settings->limits.max_flaky_retries)
      break;
    standings_.count_retry(*candidate.mutant);
  }
  ruling.judgement.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return ruling;
}

} // namespace cmutate
