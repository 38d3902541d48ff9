#include "engine/execution/trial.hpp"

#include "engine/execution/candidate.hpp"
#include "engine/ports/test_framework.hpp"
#include "engine/process/tool.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cmutate {
namespace {

/// No driver's lock has this name.
const std::string common_lock = "\nshared by all workers";

/// How often a failure is run again because a signal broke off one of its checked calls.
constexpr unsigned most_repeats_for_interruptions = 3;

/// With stand-ins, every call on a file waits for the supervisor.
constexpr double slowdown_by_stand_ins = 4;

void set_board(Switchboard& board, const Trial& trial) {
  if (trial.active)
    board.switch_on(*trial.active, trial.budget);
  else if (trial.records_reach)
    board.record_reach();
  else
    board.switch_off();
  board.header().trap = trial.trap ? 1 : 0;
}

/// A missing program or folder fails a test; any other reason is the machine's.
bool is_own_failure(const ProcessResult& process) {
  return process.ending == Ending::not_started && process.code != ENOENT && process.code != EACCES &&
         process.code != ENOTDIR && process.code != ENOEXEC;
}

void read_board(Switchboard& board, const Trial& trial, TrialResult& result) {
  result.board = board.header();
  if (trial.records_reach) result.reach = board.reach();
  if (trial.records_reach || trial.records_counts) result.counts = board.counter_uses();
  // A mutant that scribbles over the board is unlikely to leave exactly these values.
  if (!trial.active || result.board.active != trial.active->mutant + 1) return;
  if (result.board.misfit == 1) {
    result.finding = Finding::misfit;
  } else if (result.board.spent != 0) {
    result.finding = Finding::hung;
    result.summary = budget_spent;
  }
}

} // namespace

std::vector<std::size_t> TrialRunner::steps_for(std::size_t test) const {
  const std::vector<Test>& tests = list_.tests();
  std::vector<std::size_t> steps;
  const auto add = [&](const std::vector<std::size_t>& more) {
    for (const std::size_t step : more)
      if (step != test && std::ranges::find(steps, step) == steps.end()) steps.push_back(step);
  };
  const std::vector<std::size_t>& predecessors = baseline_.suites[test].predecessors;
  for (const std::size_t earlier : predecessors) {
    add(tests[earlier].set_up);
    add({earlier});
  }
  add(tests[test].set_up);
  steps.push_back(test);
  add(tests[test].clean_up);
  for (const std::size_t earlier : predecessors) add(tests[earlier].clean_up);
  return steps;
}

std::vector<std::string> TrialRunner::targets_for(std::size_t test) const {
  std::vector<std::string> targets;
  for (const std::size_t step : steps_for(test)) {
    const std::vector<std::string>& needed = list_.tests()[step].targets;
    if (needed.empty()) return {};
    targets.insert(targets.end(), needed.begin(), needed.end());
  }
  return targets;
}

std::vector<const TestCase*> TrialRunner::cases_in(const Batch& units) const {
  std::vector<const TestCase*> cases;
  for (const UnitIndex unit : units)
    if (const std::optional<TestCase>& part = baseline_.units[unit].part) cases.push_back(&*part);
  return cases;
}

Command TrialRunner::command_for(const Batch& units) const {
  const std::size_t test = baseline_.units[units.front()].test;
  const Command& whole = list_.tests()[test].command;
  const std::vector<const TestCase*> cases = cases_in(units);
  return cases.empty() ? whole : baseline_.suites[test].framework->select(whole, cases);
}

Claim TrialRunner::claim_for(const Trial& trial, const std::vector<std::size_t>& steps) const {
  Claim claim{.alone = trial.alone};
  for (const std::size_t step : steps) {
    const Test& test = list_.tests()[step];
    claim.alone |= test.serial;
    claim.processors = std::max(claim.processors, test.processors);
    claim.locks.insert(claim.locks.end(), test.locks.begin(), test.locks.end());
    if (baseline_.suites[step].needs_common_lock) claim.locks.push_back(common_lock);
  }
  for (const UnitIndex unit : trial.units) claim.alone |= baseline_.units[unit].writes_to_tree;
  return claim;
}

TrialResult TrialRunner::run(unsigned slot, const Trial& trial) {
  Trial next = trial;
  for (const UnitIndex unit : trial.units) next.with_stand_ins |= baseline_.units[unit].needs_stand_ins;
  for (unsigned interruptions = 0;;) {
    TrialResult result = run_once(slot, next);
    if (result.finding == Finding::broken && result.forked) {
      next.forks = false; // its server died
    } else if (!next.with_stand_ins && was_denied_a_file(result.outside_acts)) {
      next.with_stand_ins = true;
      if (trial.active) next.limits.wall_seconds *= slowdown_by_stand_ins;
      if (trial.active) next.limits.cpu_seconds *= slowdown_by_stand_ins;
    } else if (result.finding != Finding::failed || !result.had_call_interrupted ||
               ++interruptions > most_repeats_for_interruptions) {
      note_denial(trial.units, result);
      return result;
    }
    if (trial.renew_files) trial.renew_files();
  }
}

TrialResult TrialRunner::run_once(unsigned slot, const Trial& trial) {
  const std::vector<std::size_t> steps = steps_for(baseline_.units[trial.units.front()].test);
  TrialResult result;
  const bool wrote = pool_.use(slot, claim_for(trial, steps),
                               [&](Sandbox& sandbox) { result = run_steps(sandbox, trial, steps); });
  result.wrote_to_tree = wrote;
  return result;
}

void TrialRunner::note_denial(const Batch& units, TrialResult& result) const {
  const auto is_unusual = [&](const OutsideAct& act) {
    return act.denied && std::ranges::none_of(units, [&](UnitIndex unit) {
             return baseline_.units[unit].outside_acts.contains(act.text);
           });
  };
  const auto denial = std::ranges::find_if(result.outside_acts, is_unusual);
  if (denial == result.outside_acts.end()) return;
  result.denial = *denial;
  if (!result.fine()) result.summary += fmt::format(", {} {}", was_not_allowed, denial->text);
}

TrialResult TrialRunner::run_steps(Sandbox& sandbox, const Trial& trial,
                                   const std::vector<std::size_t>& steps) const {
  const std::size_t test = baseline_.units[trial.units.front()].test;
  const Command command = command_for(trial.units);
  RunStyle style{.limits = trial.limits,
                 .with_stand_ins = trial.with_stand_ins,
                 .variables = trial.variables,
                 .passing_files = pool_.passing_files()};
  if (trial.forks && !trial.with_stand_ins && steps.size() == 1) {
    sandbox.board().switch_off();
    style.server =
        sandbox.server_for(command, {.wall_seconds = 60, .output_bytes = trial.limits.output_bytes});
  }
  set_board(sandbox.board(), trial);

  TrialResult result{.forked = style.server != 0, .with_stand_ins = trial.with_stand_ins};
  const std::vector<std::size_t>& clean_up = list_.tests()[test].clean_up;
  for (const std::size_t step : steps) {
    if (!result.fine() && std::ranges::find(clean_up, step) == clean_up.end()) continue;
    style.keep_descendants = step != steps.back();
    ProcessResult process{.code = ENOENT};
    if (std::ranges::all_of(list_.required_files(step), [&](const Path& file) { return sandbox.has(file); }))
      process = sandbox.run(step == test ? command : list_.tests()[step].command, style);
    for (unsigned runs = 1; list_.repeats(step, process, runs); ++runs)
      process = sandbox.run(step == test ? command : list_.tests()[step].command, style);
    if (result.fine()) judge_step(step, trial, process, result);
    result.cost.wall_seconds += process.wall_seconds;
    result.cost.cpu_seconds += process.cpu_seconds;
    result.cost.memory_bytes = std::max(result.cost.memory_bytes, process.peak_memory);
    result.took_fixed_name |= process.took_fixed_name;
    result.had_call_interrupted |= process.had_call_interrupted;
    std::ranges::move(process.outside_acts, std::back_inserter(result.outside_acts));
    result.output = result.output.empty() ? std::move(process.output) : result.output + process.output;
  }
  read_board(sandbox.board(), trial, result);
  return result;
}

void TrialRunner::judge_step(std::size_t step, const Trial& trial, const ProcessResult& process,
                             TrialResult& result) const {
  const std::size_t test = baseline_.units[trial.units.front()].test;
  const Suite& suite = baseline_.suites[test];
  const Outcome outcome = list_.outcome(step, process);
  const std::vector<const TestCase*> cases =
      step == test ? cases_in(trial.units) : std::vector<const TestCase*>();
  const CaseProgress progress =
      cases.empty() ? CaseProgress{.complete = true} : suite.framework->read_progress(process, cases);
  if (progress.culprit) result.culprit = trial.units.at(*progress.culprit);

  if (is_own_failure(process))
    result.finding = Finding::broken;
  else if (process.ending == Ending::over_wall_time || process.ending == Ending::over_cpu_time)
    result.finding = Finding::hung;
  else if (std::ranges::find(suite.predecessors, step) != suite.predecessors.end())
    return; // it is judged as a unit of its own
  else if (outcome == Outcome::failed)
    result.finding = Finding::failed;
  else if (!progress.complete)
    result.finding = Finding::incomplete;
  else if (outcome == Outcome::skipped && step == test)
    result.finding = Finding::skipped;
  if (result.fine()) return;

  result.ending = process.ending;
  result.summary = describe_ending(process);
  if (result.finding == Finding::incomplete)
    result.summary += " before its cases had run";
  else if (process.ending == Ending::exited && list_.tests()[step].judged_by_output)
    result.summary += ", with output that fails it";
  if (step != test)
    result.summary = fmt::format("needs {}, which {}", list_.tests()[step].name, result.summary);
}

} // namespace cmutate
