#include "engine/execute/sandbox_runner.hpp"

#include "engine/os/linux/tool.hpp"
#include "engine/ports/test_framework.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cmutate {
namespace {

/// The lock of tests that use something which all workers share. No lock of the test driver has this name.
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
  for (const SwitchSlots further : test_run.also_active) probe_memory.also_switch_on(further);
  if (test_run.trace) probe_memory.start_trace(*test_run.trace);
  cmutate_probe_memory& header = probe_memory.header();
  header.trap = test_run.trap ? 1 : 0;
  header.exit_code_decides = test_run.exit_code_decides ? 1 : 0;
  header.failure_record = test_run.failures.record;
  header.forced_check = test_run.failures.forced_check;
  header.stops_at_failure = test_run.failures.stops ? 1 : 0;
}

/// A test whose program or folder is missing has failed. If it cannot start for another reason, the machine
/// has.
bool is_machine_failure(const ProcessResult& process) {
  return process.ending == Ending::not_started && process.code != ENOENT && process.code != EACCES &&
         process.code != ENOTDIR && process.code != ENOEXEC;
}

void read_probe_memory(ProbeMemory& probe_memory, const TestRun& test_run, TestRunResult& result) {
  const cmutate_probe_memory header = probe_memory.header();
  result.reached_mutant = header.active_reached != 0;
  for (const SwitchSlots further : test_run.also_active)
    result.reached_others.push_back(probe_memory.has_reached(further));
  result.checks = header.checks;
  result.recorded_failure = header.recorded_failure == 1;
  result.stopped_early = header.stopped_at_failure == 1 && result.status == RunStatus::failed;
  if (result.stopped_early) result.summary = "recorded a failure, and was stopped there";
  result.read_clock = header.read_clock != 0;
  result.can_fork = header.can_serve != 0;
  result.all_processes_finished = header.processes_started == header.processes_finished;
  if (test_run.records_reach) result.reach = probe_memory.reach();
  if (test_run.records_reach || test_run.records_counts) result.counts = probe_memory.counter_uses();
  if (test_run.trace) result.trace = probe_memory.trace(*test_run.trace);
  // A mutant that scribbles over the probe memory is unlikely to leave exactly these values.
  if (!test_run.active || header.active != test_run.active->mutant + 1) return;
  if (header.misfit == 1) {
    result.status = RunStatus::does_not_compile;
  } else if (header.spent != 0) {
    result.status = RunStatus::hung;
    result.spent_loop_budget = true;
    if (header.has_sample != 0) result.counts_halfway = probe_memory.sampled_uses();
    result.summary = header.is_proved_to_hang == 1 ? "is in a loop that repeats its state"
                                                   : "went past its budget of loop iterations and its time";
  }
}

void add_process(ProcessResult process, TestRunResult& result) {
  result.cost.wall_seconds += process.wall_seconds;
  result.cost.cpu_seconds += process.cpu_seconds;
  result.cost.memory_bytes = std::max(result.cost.memory_bytes, process.peak_memory);
  result.inputs.add(process.inputs);
  result.took_fixed_name |= process.took_fixed_name;
  result.had_call_interrupted |= process.had_call_interrupted;
  std::ranges::move(process.outside_accesses, std::back_inserter(result.outside_accesses));
  result.output = result.output.empty() ? std::move(process.output) : result.output + process.output;
}

/// The status of a process that did not end by itself. Nothing if it did.
std::optional<RunStatus> status_if_stopped(const ProcessResult& process) {
  if (is_machine_failure(process)) return RunStatus::broken;
  if (process.ending == Ending::over_wall_time || process.ending == Ending::over_cpu_time ||
      process.ending == Ending::deadlocked)
    return RunStatus::hung;
  return std::nullopt;
}

} // namespace

SandboxRunner::SandboxRunner(SandboxPool& pool, const TestList& list, const Baseline& baseline,
                             EditRules edit_rules)
    : TestRunner(list.tests(), baseline), pool_(pool), list_(list), edit_rules_(std::move(edit_rules)) {
  // The baseline may come from a cache or another machine, and so not have run in this pool.
  for (const MeasuredUnit& unit : baseline.units)
    for (const std::string& act : unit.outside_accesses) pool.known_accesses().add(act);
}

void SandboxRunner::with_edits(unsigned worker, const EditBuildOptions& options,
                               const std::function<void(EditBuilder&)>& work) {
  EditRules rules = edit_rules_;
  if (!options.targets.empty()) rules.targets = options.targets;
  rules.jobs = std::max(1U, rules.jobs / options.parallel_builds);
  pool_.hold(worker, [&](Sandbox& sandbox) {
    SandboxEditBuilder builder(pool_, worker, sandbox, rules, failing_compilations_);
    work(builder);
  });
}

std::vector<const TestCase*> SandboxRunner::cases_in(const Batch& units) const {
  std::vector<const TestCase*> cases;
  for (const UnitIndex unit : units)
    if (const auto& test_case = baseline().units[unit].test_case) cases.push_back(&*test_case);
  return cases;
}

std::vector<std::size_t> SandboxRunner::steps_of(const TestRun& test_run) const {
  const std::size_t first = baseline().units[test_run.units.front()].test;
  if (test_run.units.size() == 1 || test_run.kind == RunKind::one_test)
    return steps_for(tests(), baseline(), first);
  std::set<std::size_t> steps;
  for (const UnitIndex unit : test_run.units)
    for (const std::size_t step : steps_for(tests(), baseline(), baseline().units[unit].test))
      steps.insert(step);
  return {steps.begin(), steps.end()};
}

bool SandboxRunner::is_by_driver(const TestRun& test_run) const {
  if (test_run.kind != RunKind::one_test) return test_run.kind != RunKind::case_list;
  return baseline().suites[baseline().units[test_run.units.front()].test].by_driver;
}

Command SandboxRunner::command_for(const Batch& units) const {
  const TestRun test_run{.units = units, .kind = kind_of(baseline(), units)};
  if (is_by_driver(test_run)) return list_.driver_command(steps_of(test_run));
  const std::size_t test = baseline().units[units.front()].test;
  const Test& whole = tests()[test];
  const std::vector<const TestCase*> cases = cases_in(units);
  if (cases.empty()) return whole.command;
  return whole.launched(baseline().suites[test].framework->select(whole.program_command(), cases));
}

Claim SandboxRunner::claim_for(const TestRun& test_run, const std::vector<std::size_t>& steps) const {
  // The driver writes its log to the tree.
  Claim claim{.alone = test_run.alone || (pool_.shares_tree() && is_by_driver(test_run))};
  for (const std::size_t step : steps) {
    const Test& test = tests()[step];
    claim.alone |= test.serial;
    claim.processors = std::max(claim.processors, test.processors);
    claim.locks.insert(claim.locks.end(), test.locks.begin(), test.locks.end());
    if (baseline().suites[step].needs_common_lock) claim.locks.push_back(common_lock);
  }
  for (const UnitIndex unit : test_run.units) claim.alone |= baseline().units[unit].writes_to_tree;
  return claim;
}

TestRunResult SandboxRunner::run(unsigned worker, const TestRun& test_run) {
  TestRun next = test_run;
  for (const UnitIndex unit : test_run.units) next.with_stand_ins |= baseline().units[unit].needs_stand_ins;
  RunInputs recorded;
  for (unsigned interruptions = 0;;) {
    TestRunResult result = run_once(worker, next);
    // If the test fails either way, the interrupted run has shown what it reads.
    if (!next.records_inputs && result.status == RunStatus::failed) result.inputs = recorded;
    if (result.status == RunStatus::broken && result.forked) {
      next.forks = false; // the fork server died
    } else if (!next.with_stand_ins && was_denied_a_file(result.outside_accesses)) {
      next.with_stand_ins = true;
      if (test_run.active) next.limits.wall_seconds *= slowdown_by_stand_ins;
      if (test_run.active) next.limits.cpu_seconds *= slowdown_by_stand_ins;
    } else if (result.status != RunStatus::failed || !result.had_call_interrupted ||
               ++interruptions > most_repeats_for_interruptions) {
      note_denial(test_run.units, result);
      return result;
    } else if (interruptions > 1) { // recording makes every read a call that a signal can break off
      next.records_inputs = next.forks = false;
      recorded = result.inputs;
    }
    if (test_run.renew_files) test_run.renew_files();
  }
}

TestRunResult SandboxRunner::run_once(unsigned worker, const TestRun& test_run) {
  const std::vector<std::size_t> steps = steps_of(test_run);
  TestRunResult result;
  const bool wrote = pool_.use(worker, claim_for(test_run, steps),
                               [&](Sandbox& sandbox) { result = run_steps(sandbox, test_run, steps); });
  result.wrote_to_tree = wrote;
  result.left_files = pool_.last_use_wrote(worker) || pool_.has_writable_folders();
  return result;
}

void SandboxRunner::note_denial(const Batch& units, TestRunResult& result) const {
  const auto is_unusual = [&](const OutsideAccess& act) {
    return act.denied && std::ranges::none_of(units, [&](UnitIndex unit) {
             return baseline().units[unit].outside_accesses.contains(act.text);
           });
  };
  const auto denial = std::ranges::find_if(result.outside_accesses, is_unusual);
  if (denial == result.outside_accesses.end()) return;
  result.denial = *denial;
  if (!result.ok()) result.summary += denial_clause(*denial);
}

TestRunResult SandboxRunner::run_steps(Sandbox& sandbox, const TestRun& test_run,
                                       const std::vector<std::size_t>& steps) const {
  const RunOptions options{.limits = test_run.limits,
                           .with_stand_ins = test_run.with_stand_ins,
                           .records_inputs = test_run.records_inputs,
                           .variables = test_run.variables,
                           .transient_files = pool_.transient_files()};
  TestRunResult result{.with_stand_ins = test_run.with_stand_ins};
  if (is_by_driver(test_run))
    run_by_driver(sandbox, test_run, steps, options, result);
  else if (test_run.kind == RunKind::case_list)
    list_cases(sandbox, test_run, options, result);
  else
    imitate_driver(sandbox, test_run, steps, options, result);
  read_probe_memory(sandbox.probe_memory(), test_run, result);
  return result;
}

void SandboxRunner::run_by_driver(Sandbox& sandbox, const TestRun& test_run,
                                  const std::vector<std::size_t>& steps, const RunOptions& options,
                                  TestRunResult& result) const {
  set_probe_memory(sandbox.probe_memory(), test_run);
  const RunCommand run = [&](const Command& command) { return sandbox.run(command, options); };
  const bool with_new_tests = test_run.kind == RunKind::in_order_with_new_tests;
  ProcessResult process =
      run(with_new_tests ? list_.driver_command_with_new_tests(steps, run) : list_.driver_command(steps));
  std::optional<DriverReport> report =
      process.ending == Ending::exited ? list_.read_driver_run(process) : std::nullopt;
  result.ending = process.ending;
  result.summary = "is run by CTest, which " + describe_ending(process);
  result.status = status_if_stopped(process).value_or(report ? RunStatus::passed : RunStatus::failed);
  if (process.ending == Ending::not_started) result.status = RunStatus::broken;
  add_process(std::move(process), result);
  if (!report) return;

  const auto note_failure = [&](const std::string& name) {
    const bool hung = report->timed_out.contains(name);
    result.status = hung ? RunStatus::hung : RunStatus::failed;
    if (hung) result.ending = Ending::over_wall_time;
    result.summary = hung ? "times out under CTest" : "fails under CTest";
  };
  for (const UnitIndex unit : test_run.units) {
    const auto outcome = report->outcomes.find(test_of(unit).name);
    if (outcome == report->outcomes.end()) continue;
    result.outcomes[unit] = outcome->second;
    if (test_run.kind == RunKind::one_test) result.status = RunStatus::skipped;
    if (outcome->second != Outcome::failed || result.failed_case) continue;
    result.failed_case = unit;
    note_failure(outcome->first);
  }
  if (!result.ok() || !with_new_tests) return;
  for (const auto& [name, outcome] : report->outcomes) {
    if (outcome != Outcome::failed || std::ranges::count(tests(), name, &Test::name) > 0) continue;
    note_failure(name);
    result.summary = fmt::format("has a new case in its program, {}, which {}", name, result.summary);
  }
}

void SandboxRunner::list_cases(Sandbox& sandbox, const TestRun& test_run, const RunOptions& options,
                               TestRunResult& result) const {
  const std::size_t test = baseline().units[test_run.units.front()].test;
  const TestFramework& framework = *baseline().suites[test].framework;
  Command program = tests()[test].program_command();
  program.arguments.resize(1);
  const Path file = sandbox.temporary_folder() / "cases";
  const std::optional<Command> command = framework.list_command(program, file);
  set_probe_memory(sandbox.probe_memory(), test_run);
  const ProcessResult process =
      command ? sandbox.run(tests()[test].launched(*command), options) : ProcessResult{.code = ENOENT};
  add_process(process, result);
  result.status =
      status_if_stopped(process).value_or(process.succeeded() ? RunStatus::passed : RunStatus::failed);
  result.summary = describe_ending(process) + " as it listed its cases";
  result.output.clear();
  for (const TestCase& each : framework.read_list(process, fs::exists(file) ? read_file(file) : ""))
    result.output += each.name + '\n';
}

void SandboxRunner::imitate_driver(Sandbox& sandbox, const TestRun& test_run,
                                   const std::vector<std::size_t>& steps, RunOptions options,
                                   TestRunResult& result) const {
  const std::size_t test = baseline().units[test_run.units.front()].test;
  const Command command = command_for(test_run.units);
  if (test_run.forks && !test_run.with_stand_ins && steps.size() == 1) {
    sandbox.probe_memory().switch_off();
    options.server =
        sandbox.server_for(command, {.wall_seconds = 60, .output_bytes = test_run.limits.output_bytes});
  }
  result.forked = options.server != 0;
  set_probe_memory(sandbox.probe_memory(), test_run);

  const std::vector<std::size_t>& clean_up = tests()[test].clean_up;
  for (const std::size_t step : steps) {
    if (!result.ok() && std::ranges::find(clean_up, step) == clean_up.end()) continue;
    options.keep_descendants = step != steps.back();
    ProcessResult process{.code = ENOENT};
    if (std::ranges::all_of(list_.required_files(step), [&](const Path& file) { return sandbox.has(file); }))
      process = sandbox.run(step == test ? command : tests()[step].command, options);
    for (unsigned runs = 1; list_.repeats(step, process, runs); ++runs)
      process = sandbox.run(step == test ? command : tests()[step].command, options);
    if (result.ok()) assess_step(step, test_run, process, result);
    add_process(std::move(process), result);
  }
}

void SandboxRunner::assess_step(std::size_t step, const TestRun& test_run, const ProcessResult& process,
                                TestRunResult& result) const {
  const std::size_t test = baseline().units[test_run.units.front()].test;
  const Suite& suite = baseline().suites[test];
  const Outcome outcome = list_.outcome(step, process);
  const std::vector<const TestCase*> cases =
      step == test ? cases_in(test_run.units) : std::vector<const TestCase*>();
  const CaseProgress progress =
      cases.empty() ? CaseProgress{.complete = true} : suite.framework->read_progress(process, cases);
  if (progress.failed_case) result.failed_case = test_run.units.at(*progress.failed_case);

  // Cases print through another reporter than the whole test, so their output alone fails nothing.
  const bool only_output_fails = outcome == Outcome::failed && !cases.empty() && process.succeeded();
  if (const std::optional<RunStatus> stopped = status_if_stopped(process))
    result.status = *stopped;
  else if (std::ranges::find(suite.predecessors, step) != suite.predecessors.end())
    return; // a predecessor's outcome counts when it runs as a unit of its own
  else if (outcome == Outcome::failed && !only_output_fails)
    result.status = RunStatus::failed;
  else if (!progress.complete || only_output_fails)
    result.status = RunStatus::incomplete;
  else if (outcome == Outcome::skipped && step == test)
    result.status = RunStatus::skipped;
  if (result.ok()) return;

  result.ending = process.ending;
  result.summary = describe_ending(process);
  if (result.status == RunStatus::incomplete)
    result.summary += " before its cases had run";
  else if (process.ending == Ending::exited && tests()[step].is_decided_by_output)
    result.summary += ", with output that fails it";
  if (step != test) result.summary = fmt::format("needs {}, which {}", tests()[step].name, result.summary);
}

} // namespace cmutate
