#pragma once

#include "engine/model/mutant.hpp"
#include "engine/model/settings.hpp"
#include "engine/model/verdict.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace cmutate {

/// The smallest piece of testing that runs alone: a case, or a whole test that cannot be split.
struct TestUnit {
  /// Unique, and the same from run to run: the test's name, and after "::" the case's, if it has several.
  std::string id;
  /// The driver's name for the test that it is, or is part of.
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

/// What became of one mutant.
struct MutantStatus {
  Verdict verdict = Verdict::pending;
  std::string reason;
  /// The units chosen for it.
  std::vector<UnitIndex> covered_by;
  std::optional<UnitIndex> killed_by;
  /// The rule by which they were chosen.
  std::string chosen_by;
  Lane lane = Lane::none;
  /// How many units ran.
  std::uint32_t tests_completed = 0;
  double seconds = 0;
  bool from_cache = false;
  /// Why it was run, or reused.
  std::string history_note;
  /// Its log, relative to the reports folder; empty if none was kept.
  std::string log;
};

struct MutantResult {
  std::string id;
  std::string operator_name;
  Span span;
  std::string replacement;
  std::string function;
  std::vector<std::string> subjects;
  MutantStatus status;
  /// Whether it is alive, and was not in the run that the results are compared to.
  bool is_new = false;
  /// As in `Mutant`.
  bool replaces_body = false;
  std::string hint;
};

/// Pending, unless it is exempt.
MutantResult unjudged_result(const SourceFile& file, const Mutant& mutant);

struct FileResults {
  /// Relative to the source root.
  std::string path;
  /// The bytes on disk, which need not be UTF-8.
  std::string text;
  std::vector<MutantResult> mutants;

  std::string mutated_text(const MutantResult& mutant) const;
};

struct PhaseTime {
  std::string name;
  double wall_seconds = 0;
  /// Of CMutate and all its children.
  double cpu_seconds = 0;
};

/// What a run did, apart from its verdicts.
struct WorkDone {
  std::vector<PhaseTime> phases;
  unsigned jobs = 1;
  /// Of CMutate's own process, in bytes.
  std::uint64_t peak_memory = 0;
  std::uint64_t files_parsed = 0;
  std::uint64_t objects_compiled = 0;
  std::uint64_t objects_reused = 0;
  /// Runs of tests and their cases, to measure them.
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

/// All that reports are written from.
struct Results {
  std::string project;
  Path source_root;
  Path build_root;
  std::string configuration;
  /// The scope in the words of the command line; empty for a full run.
  std::vector<std::string> scope;
  std::optional<Shard> shard;
  TestFilter test_filter;
  /// Of every file of the project, tests and data too. Empty if nothing was built.
  std::string inputs_digest;
  /// The name of an earlier run or report; empty if they are compared to none.
  std::string compared_to;
  Thresholds thresholds;
  std::vector<SubjectGate> subjects;
  std::vector<FileResults> files;
  std::vector<TestUnit> tests;
  std::vector<std::string> warnings;
  WorkDone work;
};

} // namespace cmutate
