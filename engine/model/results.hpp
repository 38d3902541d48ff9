#pragma once

#include "engine/model/explanation.hpp"
#include "engine/model/mutant.hpp"
#include "engine/model/settings.hpp"
#include "engine/model/verdict.hpp"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace cmutate {

/// The smallest piece of testing that runs alone: a case, or a whole test that cannot be split.
struct TestUnit {
  /// Unique, and the same from run to run: the test's name, and after "::" the case's, if it has several.
  std::string id;
  /// The test driver's name for the whole test.
  std::string test;
  /// The framework and its name for the case; empty for a whole test.
  std::string framework;
  std::string case_name;
  /// Relative to the source root; empty if unknown.
  std::string file;
  std::uint32_t line = 0;
};

/// An index into a list of test units.
using UnitIndex = std::uint32_t;

/// A mutant's verdict as reports show it.
struct MutantStatus {
  Verdict verdict = Verdict::pending;
  std::string reason;
  /// The units that were chosen for the mutant.
  std::vector<UnitIndex> covered_by;
  std::optional<UnitIndex> killed_by;
  /// The rule that chose `covered_by`.
  std::string chosen_by;
  Lane lane = Lane::none;
  /// How many units ran.
  std::uint32_t tests_completed = 0;
  double seconds = 0;
  bool from_cache = false;
  /// A sentence on why the mutant was run, or its verdict reused.
  std::string history_note;
  /// The mutant's log file, relative to the reports folder; empty if none was kept.
  std::string log;
  /// For a survivor.
  Explanation explanation;
  /// True for a pending mutant that has passed the tests that it was given, in this run or the last.
  bool passed_so_far = false;
  /// True if its last verdict was a kill, which could not be reused.
  bool was_killed_before = false;

  /// Whether thresholds take the mutant for undetected.
  bool counts_as_alive() const { return is_alive(verdict) || passed_so_far; }
};

struct MutantResult {
  std::string id;
  std::string operator_name;
  Span span;
  std::string replacement;
  std::string function;
  std::vector<std::string> subjects;
  MutantStatus status;
  /// True if the mutant counts as alive, and at the base was detected or did not exist.
  bool is_new = false;
  /// As in `Mutant`.
  bool replaces_body = false;
  std::string hint;
  bool is_ruled_out = false;
  /// Where its function's definition begins, which tells overloads apart. 0 if there is none, or it is
  /// unknown.
  std::uint32_t function_offset = 0;
  /// As in `Function`.
  bool is_internal = false;
  /// True if its code differed from the last commit.
  bool is_changed = false;
  /// True if the mutant is detected now, and was alive at the base.
  bool is_newly_killed = false;
  /// For an uncovered mutant: the offsets of the nearest code before and after it that tests do reach, also
  /// if that has no mutant in scope. Each is 0 if there is none.
  Span reached_around;
};

/// The sentences on an undetected mutant: what was measured, and what to do.
std::string advice_of(const MutantResult& mutant);

/// The result before any test has run: pending, unless the mutant is exempt.
MutantResult initial_result(const SourceFile& file, const Mutant& mutant);

struct FileResults {
  /// Relative to the source root.
  std::string path;
  /// The bytes on disk, which need not be UTF-8.
  std::string text;
  std::vector<MutantResult> mutants;

  std::string mutated_text(const MutantResult& mutant) const {
    return mutant.span.replaced_in(text, mutant.replacement);
  }
};

struct PhaseTime {
  std::string name;
  double wall_seconds = 0;
  /// CPU time of CMutate and all its children.
  double cpu_seconds = 0;
};

/// What a run did, apart from its verdicts.
struct WorkDone {
  std::vector<PhaseTime> phases;
  unsigned jobs = 1;
  /// Peak memory of CMutate's own process, in bytes.
  std::uint64_t peak_memory = 0;
  std::uint64_t files_parsed = 0;
  std::uint64_t objects_compiled = 0;
  std::uint64_t objects_reused = 0;
  /// Runs of tests and cases with no mutant on.
  std::uint64_t baseline_runs = 0;
  /// Test processes started with a mutant on.
  std::uint64_t test_runs = 0;
  std::uint64_t retried_mutants = 0;
  /// The time of runs that ended in a timeout.
  double hang_seconds = 0;
};

struct SubjectGate {
  std::string name;
  Thresholds thresholds;
};

/// What a run was made from.
struct RunOrigin {
  /// The commit that was checked out; empty if that is unknown.
  std::string revision;
  /// A digest of the settings and tools that decide verdicts. Empty unless the tested files were the
  /// commit's, so that the run can be the base of a later one.
  std::string base_key;
  /// Whether its results, with those that it was merged into, cover the whole project.
  bool is_whole = true;
};

/// What a shard's report says of the whole run, so that `cmutate merge` can check that shards belong
/// together.
struct ShardMetadata {
  /// The values that all shards must agree on, by a name such as "sources". None holds a checkout's path.
  std::map<std::string, std::string> common;
  /// The commit that was checked out, if that is known.
  std::string revision;
  /// As in `RunOrigin`.
  std::string base_key;
  bool strict_exit_codes = false;
  /// False in a checkpoint.
  bool finished = false;
};

/// Everything that the reports are written from.
struct Results {
  std::string project;
  Path source_root;
  Path build_root;
  std::string configuration;
  /// The scope in the words of the command line; empty for a full run.
  std::vector<std::string> scope;
  std::optional<Shard> shard;
  TestFilter test_filter;
  /// A digest of every file of the project, tests and data too. Empty if nothing was built.
  std::string inputs_digest;
  /// The name of the base, which is a commit, an earlier run or a report. Empty if there is none.
  std::string compared_to;
  Thresholds thresholds;
  std::vector<SubjectGate> subjects;
  std::vector<FileResults> files;
  std::vector<TestUnit> tests;
  std::vector<std::string> warnings;
  WorkDone work;
  /// Empty unless `shard` is set.
  ShardMetadata shard_metadata;
  /// By name, the compiled files that have no mutants, each with the reason.
  std::map<std::string, std::string> left_out;

  bool has_scope_option(std::string_view option) const { return std::ranges::count(scope, option) > 0; }
};

std::map<std::string_view, const MutantResult*> mutants_by_id(const Results& results);
/// Every mutant's status, in the order of the results.
std::vector<MutantStatus*> statuses_in(Results& results);

} // namespace cmutate
