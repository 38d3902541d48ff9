#pragma once

#include "engine/model/baseline.hpp"
#include "engine/model/trace.hpp"
#include "engine/os/linux/protocol.hpp"
#include "engine/select/choice/batches.hpp"

// All that the executor asks of the outside world: to run tests, and to make and build edits.
namespace cmutate {

enum class RunKind {
  /// Some cases of a test, or the whole, with its fixtures around it.
  one_test,
  /// The test driver itself runs several whole tests, in its order.
  in_order,
  /// The same, with the tests that the driver has discovered since the baseline.
  in_order_with_new_tests,
  /// The unit's program lists its cases. The result's output has their names, a line each.
  case_list,
};

/// The kind of run that a batch takes.
inline RunKind kind_of(const Baseline& baseline, const Batch& batch) {
  return batch.size() > 1 && !baseline.units[batch.front()].test_case ? RunKind::in_order : RunKind::one_test;
}

/// What a run does with the variable in which its test records failures.
struct FailureWatch {
  /// The variable's id; 0 for none.
  std::uint32_t record = 0;
  /// The check, counted from 1, that is made to record a failure; 0 for none.
  std::uint32_t forced_check = 0;
  bool stops = false;
};

struct TestRun {
  Batch units;
  RunKind kind = RunKind::one_test;
  Limits limits;
  /// The switch to turn on. With neither this nor `records_reach`, all probes are off.
  std::optional<SwitchSlots> active;
  /// Further switches to turn on, each in another function.
  std::vector<SwitchSlots> also_active;
  std::optional<LoopBudget> budget;
  FailureWatch failures;
  /// True if any exit code but 0 fails the test, so that a failed run needs no check for leaks.
  bool exit_code_decides = false;
  bool records_reach = false;
  bool records_counts = false;
  /// Needs `active`.
  std::optional<TraceRequest> trace;
  /// For the canary: the program crashes when it reaches the switch.
  bool trap = false;
  bool forks = false;
  bool alone = false;
  /// Use stand-in files from the start, even if the baseline needed none.
  bool with_stand_ins = false;
  bool records_inputs = true;
  EnvironmentChanges variables;
  /// For a run on a real edit: restores the files that the run started from, so that it can be repeated.
  std::function<void()> renew_files;
};

enum class RunStatus {
  passed,
  skipped,
  failed,
  hung,
  /// The program did not fail, but the chosen cases did not all run.
  incomplete,
  /// The run reached an instantiation of a template in which the edit would not compile.
  does_not_compile,
  /// The run did not pass, but confinement may be why.
  denied,
  /// CMutate could not run the test.
  broken,
};

struct TestRunResult {
  RunStatus status = RunStatus::passed;
  /// The unit that failed, if the output says.
  std::optional<UnitIndex> failed_case;
  /// For a run by the driver: the units that did not pass.
  std::map<UnitIndex, Outcome> outcomes;
  /// Unless it passed: what happened, as the end of a sentence about the test.
  std::string summary;
  Ending ending = Ending::exited;
  std::string output;
  Cost cost;
  bool forked = false;
  /// True if the run wrote to a tree that workers share.
  bool wrote_to_tree = false;
  bool left_files = false;

  /// What the probes recorded.
  Reach reach;
  std::vector<CounterUse> counts;
  /// For a run that spent its loop budget: the counts halfway through, if it was over budget by then.
  std::optional<std::vector<CounterUse>> counts_halfway;
  Trace trace;
  bool reached_mutant = false;
  /// For each of `TestRun::also_active`.
  std::vector<bool> reached_others;
  /// For `TestRun::failures`.
  std::uint32_t checks = 0;
  bool recorded_failure = false;
  bool stopped_early = false;
  bool read_clock = false;
  bool spent_loop_budget = false;
  /// True if the program's runtime can act as a fork server.
  bool can_fork = false;
  /// False if a process ended without running its exit handlers, as by `_exit` or a signal.
  bool all_processes_finished = true;

  /// What confinement saw.
  RunInputs inputs;
  bool with_stand_ins = false;
  bool took_fixed_name = false;
  bool had_call_interrupted = false;
  std::vector<OutsideAccess> outside_accesses;
  /// The first denied act, leaving out those that the test is also denied when it passes in the baseline.
  std::optional<OutsideAccess> denial;

  bool ok() const { return status == RunStatus::passed || status == RunStatus::skipped; }
  /// True if the run was stopped for its loops, its CPU time or a deadlock, which a busy machine cannot
  /// cause.
  bool overran() const { return status == RunStatus::hung && ending != Ending::over_wall_time; }
};

struct BuildFailure {
  Cause cause = Cause::does_not_compile;
  std::string detail;
  std::string log;
};

struct EditBuildOptions {
  /// The targets that a complete build makes. Empty for those that all chosen tests need.
  std::vector<std::string> targets;
  /// How many workers build at the same time, and so share the build jobs.
  unsigned parallel_builds = 1;
};

/// Makes real edits in one worker's copy of the project, and builds them.
class EditBuilder {
public:
  virtual ~EditBuilder() = default;

  virtual void write(const Path& user_file, std::string_view text) = 0;
  /// Turns a switch on for the compiler, until the next `write`.
  virtual void switch_on(const CompileTimeSwitch& /*which*/) {}
  /// Builds these targets, unless they are built already. With none, it makes a complete build.
  virtual std::optional<BuildFailure> build(const std::vector<std::string>& targets) = 0;
  /// Undoes the edits, and all that builds and tests have written.
  virtual void start_over() = 0;
  /// True once a build was denied a file. Later builds and tests then get stand-in files.
  virtual bool uses_stand_ins() const = 0;
  /// From now on, adds what builds read to `inputs`, which must outlive them.
  virtual void record_inputs(RunInputs& /*inputs*/) {}
};

/// Safe on any thread, as long as each thread uses its own `worker`, from 0 to `workers() - 1`.
class TestRunner {
public:
  TestRunner(const std::vector<Test>& tests, const Baseline& baseline) : tests_(tests), baseline_(baseline) {}
  virtual ~TestRunner() = default;

  virtual unsigned workers() const = 0;
  /// False if the workers share one copy of the project, which holds one edit at a time.
  virtual bool can_edit_in_parallel() const = 0;

  /// Each run starts from the same files, except within `with_edits`.
  virtual TestRunResult run(unsigned worker, const TestRun& test_run) = 0;
  /// While `work` lasts, the worker's runs see its edits and each other's files. Then all is undone.
  virtual void with_edits(unsigned worker, const EditBuildOptions& options,
                          const std::function<void(EditBuilder&)>& work) = 0;
  /// The command that runs these units, for logs.
  virtual Command command_for(const Batch& units) const = 0;

  const std::vector<Test>& tests() const { return tests_; }
  const Baseline& baseline() const { return baseline_; }
  const Test& test_of(UnitIndex unit) const { return tests_[baseline_.units[unit].test]; }

private:
  const std::vector<Test>& tests_;
  const Baseline& baseline_;
};

} // namespace cmutate
