#include "engine/execute/test_runner.hpp"

#include "engine/execute/mutant_job.hpp"
#include "engine/os/linux/tool.hpp"
#include "engine/ports/test_framework.hpp"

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

void set_probe_memory(ProbeMemory& probe_memory, const TestRun& test_run) {
  if (test_run.active)
    probe_memory.switch_on(*test_run.active, test_run.budget);
  else if (test_run.records_reach)
    probe_memory.record_reach();
  else
    probe_memory.switch_off();
  probe_memory.header().trap = test_run.trap ? 1 : 0;
}

/// A missing program or folder fails a test; any other reason is the machine's.
bool is_own_failure(const ProcessResult& process) {
  return process.ending == Ending::not_started && process.code != ENOENT && process.code != EACCES &&
         process.code != ENOTDIR && process.code != ENOEXEC;
}

void read_probe_memory(ProbeMemory& probe_memory, const TestRun& test_run, TestRunResult& result) {
  result.probe_memory = probe_memory.header();
  if (test_run.records_reach) result.reach = probe_memory.reach();
  if (test_run.records_reach || test_run.records_counts) result.counts = probe_memory.counter_uses();
  // A mutant that scribbles over the probe memory is unlikely to leave exactly these values.
  if (!test_run.active || result.probe_memory.active != test_run.active->mutant + 1) return;
  if (result.probe_memory.misfit == 1) {
    result.status = RunStatus::misfit;
  } else if (result.probe_memory.spent != 0) {
    result.status = RunStatus::hung;
    result.summary = budget_spent;
  }
}

} // namespace

std::vector<std::size_t> TestRunner::steps_for(std::size_t test) const {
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

std::vector<std::string> TestRunner::targets_for(std::size_t test) const {
  std::vector<std::string> targets;
  for (const std::size_t step : steps_for(test)) {
    const std::vector<std::string>& needed = list_.tests()[step].targets;
    if (needed.empty()) return {};
    targets.insert(targets.end(), needed.begin(), needed.end());
  }
  return targets;
}

std::vector<const TestCase*> TestRunner::cases_in(const Batch& units) const {
  std::vector<const TestCase*> cases;
  for (const UnitIndex unit : units)
    if (const std::optional<TestCase>& part = baseline_.units[unit].part) cases.push_back(&*part);
  return cases;
}

Command TestRunner::command_for(const Batch& units) const {
  const std::size_t test = baseline_.units[units.front()].test;
  const Command& whole = list_.tests()[test].command;
  const std::vector<const TestCase*> cases = cases_in(units);
  return cases.empty() ? whole : baseline_.suites[test].framework->select(whole, cases);
}

Claim TestRunner::claim_for(const TestRun& test_run, const std::vector<std::size_t>& steps) const {
  Claim claim{.alone = test_run.alone};
  for (const std::size_t step : steps) {
    const Test& test = list_.tests()[step];
    claim.alone |= test.serial;
    claim.processors = std::max(claim.processors, test.processors);
    claim.locks.insert(claim.locks.end(), test.locks.begin(), test.locks.end());
    if (baseline_.suites[step].needs_common_lock) claim.locks.push_back(common_lock);
  }
  for (const UnitIndex unit : test_run.units) claim.alone |= baseline_.units[unit].writes_to_tree;
  return claim;
}

TestRunResult TestRunner::run(unsigned slot, const TestRun& test_run) {
  TestRun next = test_run;
  for (const UnitIndex unit : test_run.units) next.with_stand_ins |= baseline_.units[unit].needs_stand_ins;
  for (unsigned interruptions = 0;;) {
    TestRunResult result = run_once(slot, next);
    if (result.status == RunStatus::broken && result.forked) {
      next.forks = false; // its server died
    } else if (!next.with_stand_ins && was_denied_a_file(result.outside_acts)) {
      next.with_stand_ins = true;
      if (test_run.active) next.limits.wall_seconds *= slowdown_by_stand_ins;
      if (test_run.active) next.limits.cpu_seconds *= slowdown_by_stand_ins;
    } else if (result.status != RunStatus::failed || !result.had_call_interrupted ||
               ++interruptions > most_repeats_for_interruptions) {
      note_denial(test_run.units, result);
      return result;
    }
    if (test_run.renew_files) test_run.renew_files();
  }
}

TestRunResult TestRunner::run_once(unsigned slot, const TestRun& test_run) {
  const std::vector<std::size_t> steps = steps_for(baseline_.units[test_run.units.front()].test);
  TestRunResult result;
  const bool wrote = pool_.use(slot, claim_for(test_run, steps),
                               [&](Sandbox& sandbox) { result = run_steps(sandbox, test_run, steps); });
  result.wrote_to_tree = wrote;
  return result;
}

void TestRunner::note_denial(const Batch& units, TestRunResult& result) const {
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

TestRunResult TestRunner::run_steps(Sandbox& sandbox, const TestRun& test_run,
                                    const std::vector<std::size_t>& steps) const {
  const std::size_t test = baseline_.units[test_run.units.front()].test;
  const Command command = command_for(test_run.units);
  RunStyle style{.limits = test_run.limits,
                 .with_stand_ins = test_run.with_stand_ins,
                 .variables = test_run.variables,
                 .passing_files = pool_.passing_files()};
  if (test_run.forks && !test_run.with_stand_ins && steps.size() == 1) {
    sandbox.probe_memory().switch_off();
    style.server =
        sandbox.server_for(command, {.wall_seconds = 60, .output_bytes = test_run.limits.output_bytes});
  }
  set_probe_memory(sandbox.probe_memory(), test_run);

  TestRunResult result{.forked = style.server != 0, .with_stand_ins = test_run.with_stand_ins};
  const std::vector<std::size_t>& clean_up = list_.tests()[test].clean_up;
  for (const std::size_t step : steps) {
    if (!result.fine() && std::ranges::find(clean_up, step) == clean_up.end()) continue;
    style.keep_descendants = step != steps.back();
    ProcessResult process{.code = ENOENT};
    if (std::ranges::all_of(list_.required_files(step), [&](const Path& file) { return sandbox.has(file); }))
      process = sandbox.run(step == test ? command : list_.tests()[step].command, style);
    for (unsigned runs = 1; list_.repeats(step, process, runs); ++runs)
      process = sandbox.run(step == test ? command : list_.tests()[step].command, style);
    if (result.fine()) assess_step(step, test_run, process, result);
    result.cost.wall_seconds += process.wall_seconds;
    result.cost.cpu_seconds += process.cpu_seconds;
    result.cost.memory_bytes = std::max(result.cost.memory_bytes, process.peak_memory);
    result.took_fixed_name |= process.took_fixed_name;
    result.had_call_interrupted |= process.had_call_interrupted;
    std::ranges::move(process.outside_acts, std::back_inserter(result.outside_acts));
    result.output = result.output.empty() ? std::move(process.output) : result.output + process.output;
  }
  read_probe_memory(sandbox.probe_memory(), test_run, result);
  return result;
}

void TestRunner::assess_step(std::size_t step, const TestRun& test_run, const ProcessResult& process,
                             TestRunResult& result) const {
  const std::size_t test = baseline_.units[test_run.units.front()].test;
  const Suite& suite = baseline_.suites[test];
  const Outcome outcome = list_.outcome(step, process);
  const std::vector<const TestCase*> cases =
      step == test ? cases_in(test_run.units) : std::vector<const TestCase*>();
  const CaseProgress progress =
      cases.empty() ? CaseProgress{.complete = true} : suite.framework->read_progress(process, cases);
  if (progress.failed_case) result.failed_case = test_run.units.at(*progress.failed_case);

  if (is_own_failure(process))
    result.status = RunStatus::broken;
  else if (process.ending == Ending::over_wall_time || process.ending == Ending::over_cpu_time)
    result.status = RunStatus::hung;
  else if (std::ranges::find(suite.predecessors, step) != suite.predecessors.end())
    return; // it is judged as a unit of its own
  else if (outcome == Outcome::failed)
    result.status = RunStatus::failed;
  else if (!progress.complete)
    result.status = RunStatus::incomplete;
  else if (outcome == Outcome::skipped && step == test)
    result.status = RunStatus::skipped;
  if (result.fine()) return;

  result.ending = process.ending;
  result.summary = describe_ending(process);
  if (result.status == RunStatus::incomplete)
    result.summary += " before its cases had run";
  else if (process.ending == Ending::exited && list_.tests()[step].judged_by_output)
    result.summary += ", with output that fails it";
  if (step != test)
    result.summary = fmt::format("needs {}, which {}", list_.tests()[step].name, result.summary);
}

} // namespace cmutate
