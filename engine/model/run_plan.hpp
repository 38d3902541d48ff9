#pragma once

#include "engine/model/probes.hpp"
#include "engine/model/results.hpp"
#include "engine/model/run_inputs.hpp"

#include <span>

// A run's plan has a job for each mutant. Testing a job gives a result, and reports show that as a status.
namespace cmutate {

/// The tests chosen for one mutant.
struct UnitChoice {
  /// The units that run the mutated code, or may; failing and flaky ones too.
  std::vector<UnitIndex> covering;
  /// The covering units in which the mutant can make a difference.
  std::vector<UnitIndex> to_run;
  /// How the units were found, in a few words.
  std::string rule;
  /// The cause to give if `covering` is empty.
  Cause if_uncovered = Cause::not_reached;

  static UnitChoice of(std::vector<UnitIndex> units, std::string rule) {
    return {.covering = units, .to_run = std::move(units), .rule = std::move(rule)};
  }
};

/// The part of a subject's settings that a worker needs.
struct JobSettings {
  LimitSettings limits;
  CheckpointSettings checkpoints;
  bool may_fork = true;
  bool confirm_survivors = false;
  /// How many survivors may wait to be confirmed together. Fewer wait if the run may stop early.
  std::size_t survivors_per_round = 4096;
  bool all_logs = false;

  static JobSettings of(const Settings& settings);
};

/// Text to insert before a statement, so that a program which gets there crashes.
struct Trap {
  std::uint32_t offset = 0;
  std::string text;
};

/// A mutant with everything that a worker needs to test it.
struct MutantJob {
  /// The mutant's position among those in the run's scope.
  std::size_t index = 0;
  std::string id;
  const SourceFile* file = nullptr;
  /// These three are as in `Mutant`.
  Span span;
  std::string replacement;
  std::optional<std::uint32_t> function;
  JobSettings settings;

  /// The mutant's switch in the single build. Empty if it takes a real edit.
  std::optional<SwitchSlots> switched;
  UnitChoice choice;
  /// Set if a switch that the compiler evaluates takes the place of the real edit.
  std::optional<CompileTimeSwitch> compile_time_switch;
  /// True if the mutant has no switch, and needs no build either, since no test reaches its code.
  bool is_unreached = false;
  /// Set if the switch cannot stand for the whole edit: unless it kills, these tests run on a real edit.
  std::optional<UnitChoice> if_not_killed;
  /// The targets that a real edit must build, if its subjects' tests need fewer than the whole run's.
  std::vector<std::string> edit_targets;
  /// For each test, whether the filters of the mutant's subjects allow it. Empty if they allow all.
  std::vector<bool> allowed_tests;
  /// Set if no probe shows whether tests reach the mutant. It is `no-coverage` if they pass with this trap.
  std::optional<Trap> trap;
  /// True if its file goes into a program that the build runs.
  bool is_in_generator = false;

  /// The unit that killed the mutant in an earlier run.
  std::optional<UnitIndex> last_killer;
  /// True if it passed its tests in an earlier run.
  bool passed_before = false;
  /// As in `MutantStatus`.
  bool was_killed_before = false;
  /// A sentence on why the mutant is run, or its verdict reused.
  std::string history_note;

  bool starts_with_edit() const { return !switched && !is_unreached; }
  std::string mutated_text() const { return span.replaced_in(file->text, replacement); }
  /// True if both mutants are in one function, or outside all functions of one file.
  bool is_beside(const MutantJob& other) const { return file == other.file && function == other.function; }
  /// Every list of units in `choice` and `if_not_killed`.
  std::vector<std::span<const UnitIndex>> unit_lists() const;
  /// The units that run if none of them kills the mutant.
  const std::vector<UnitIndex>& units_if_it_survives() const {
    return settings.confirm_survivors ? choice.covering : choice.to_run;
  }
};

/// How testing a mutant ended. This is the part of a result that the history keeps and a later run reuses.
struct MutantOutcome {
  Cause cause = Cause::not_run;
  /// The particulars, such as "Cart.Total exited with code 1". Empty where the cause says it all.
  std::string detail;
  Lane lane = Lane::none;
  /// How many units ran.
  std::uint32_t tests_completed = 0;
  double seconds = 0;
  /// For a survivor. It is added once all mutants are tested.
  Explanation explanation;

  Verdict verdict() const { return verdict_of(cause); }
  /// The cause and its particulars, in the words of the reports.
  std::string reason() const;
};

/// The work that one job took.
struct JobWork {
  /// Test processes started with the mutant on.
  std::uint32_t test_runs = 0;
  /// The time of the runs that ended in a timeout.
  double hang_seconds = 0;
  /// True if a run was repeated because its result was in doubt.
  bool was_retried = false;
};

struct JobResult {
  MutantOutcome outcome;
  /// The unit that failed or hung.
  std::optional<UnitIndex> killer;
  /// True if a test passed though it recorded a failure. Later runs have to see that too.
  bool showed_tolerated_failure = false;
  /// What the deciding run printed, or all runs if the settings keep all logs.
  std::string log;
  /// The counters that the deciding run touched, or else all runs. A counter may be listed more than once.
  std::vector<std::uint32_t> counters;
  /// The whole tests that the verdict also depends on, with all their cases.
  std::vector<UnitIndex> whole_runs;
  JobWork work;
  /// What the deciding run read, or else all runs.
  RunInputs inputs;

  /// For a mutant that has passed its own tests: the runs that it has yet to pass. Each is a whole test, or
  /// several in the driver's order.
  std::vector<std::vector<UnitIndex>> unconfirmed;

  Verdict verdict() const { return outcome.verdict(); }
};

MutantStatus status_of(const MutantJob& job, const JobResult& result);

/// Positions in a list of jobs.
using JobIndices = std::vector<std::size_t>;

struct RunPlan {
  /// A job for each mutant in scope that is not exempt. One whose verdict is reused has a job too, in case
  /// its killer turns out flaky.
  std::vector<MutantJob> jobs;
  /// The stored results that still hold, by the position of their job.
  std::map<std::size_t, JobResult> reused;
  /// The other jobs, in the order in which to test them.
  JobIndices to_run;
};

} // namespace cmutate
