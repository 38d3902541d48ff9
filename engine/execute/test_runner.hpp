#pragma once

#include "engine/model/baseline.hpp"
#include "engine/ports/test_driver.hpp"
#include "engine/sandbox/sandbox_pool.hpp"
#include "engine/select/selection/batches.hpp"

#include <atomic>

namespace cmutate {

/// One run of some units of a test, with its fixtures around it.
struct TestRun {
  Batch units;
  Limits limits;
  /// With neither a switch nor `records_reach`, everything is off.
  std::optional<SwitchSlots> active;
  std::optional<LoopBudget> budget;
  bool records_reach = false;
  bool records_counts = false;
  /// For the canary: the program dies where it reaches the switch.
  bool trap = false;
  bool forks = false;
  bool alone = false;
  /// Use stand-in files from the start, even if the baseline needed none.
  bool with_stand_ins = false;
  EnvironmentChanges variables;
  /// In a held sandbox: brings back the files that the run started from, so that it can be repeated.
  std::function<void()> renew_files;
};

enum class RunStatus {
  passed,
  skipped,
  failed,
  hung,
  /// It did not fail, but the chosen cases did not all run.
  incomplete,
  /// The mutant would not compile in an instantiation that the run came to.
  misfit,
  /// A mutant's run did not pass, but confinement may be why.
  denied,
  /// CMutate could not run it.
  broken,
};

struct TestRunResult {
  RunStatus status = RunStatus::passed;
  /// The case to blame, if the output tells.
  std::optional<UnitIndex> failed_case;
  /// For all but a pass: what happened, as the end of a sentence about the test.
  std::string summary;
  Ending ending = Ending::exited;
  std::string output;
  Cost cost;
  bool forked = false;
  bool wrote_to_tree = false;
  cmutate_probe_memory probe_memory{};
  Reach reach;
  std::vector<CounterUse> counts;
  bool with_stand_ins = false;
  bool took_fixed_name = false;
  bool had_call_interrupted = false;
  std::vector<OutsideAct> outside_acts;
  /// The first of those that was denied, and that the test does not also pass without in the baseline.
  std::optional<OutsideAct> denial;

  bool fine() const { return status == RunStatus::passed || status == RunStatus::skipped; }
};

/// Runs tests as their driver would, in the sandboxes of a pool. Safe on any thread, each with a slot of its
/// own.
class TestRunner {
public:
  TestRunner(SandboxPool& pool, const TestList& list, const Baseline& baseline)
      : pool_(pool), list_(list), baseline_(baseline) {}

  /// A run that confinement has disturbed is repeated in a way that avoids that, if there is one.
  TestRunResult run(unsigned slot, const TestRun& test_run);

  /// The test and those that run around it, in order.
  std::vector<std::size_t> steps_for(std::size_t test) const;
  /// What those need built; empty for everything.
  std::vector<std::string> targets_for(std::size_t test) const;
  Command command_for(const Batch& units) const;

  SandboxPool& pool() const { return pool_; }
  const Baseline& baseline() const { return baseline_; }
  const TestList& list() const { return list_; }
  const Test& test_of(UnitIndex unit) const { return list_.tests()[baseline_.units[unit].test]; }

private:
  TestRunResult run_once(unsigned slot, const TestRun& test_run);
  void note_denial(const Batch& units, TestRunResult& result) const;
  Claim claim_for(const TestRun& test_run, const std::vector<std::size_t>& steps) const;
  TestRunResult run_steps(Sandbox& sandbox, const TestRun& test_run,
                          const std::vector<std::size_t>& steps) const;
  void assess_step(std::size_t step, const TestRun& test_run, const ProcessResult& process,
                   TestRunResult& result) const;
  std::vector<const TestCase*> cases_in(const Batch& units) const;

  SandboxPool& pool_;
  const TestList& list_;
  const Baseline& baseline_;
};

} // namespace cmutate
