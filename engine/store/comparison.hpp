#pragma once

#include "engine/diff/statements.hpp"
#include "engine/model/results.hpp"

namespace cmutate {

/// As much of a mutant as it takes to compare runs.
struct MutantRecord {
  std::string id;
  std::string file;
  std::uint32_t line = 0;
  std::string function;
  std::string operator_name;
  std::string replacement;
  Verdict verdict = Verdict::pending;
  Span span;
};

/// The mutants of a stored run or a report.
struct RunRecords {
  /// "run 3", or the report's path.
  std::string name;
  std::vector<MutantRecord> mutants;
  /// The files that the mutants are in. A run that release 0.1.0 stored has none, and is compared by ids.
  FileTexts texts;

  Score score() const;
};

RunRecords records_of(const Results& results);

/// True for a number, "last" and "previous".
bool names_a_run(const std::string& reference);

/// The mutants of that run in the folder's history, or else of the report at that path.
RunRecords load_records(const std::string& reference, const Path& reports_dir);

/// Each list holds the later run's records, except `gone`.
struct Comparison {
  /// Survived or uncovered before, and detected now.
  std::vector<MutantRecord> newly_killed;
  /// Survivors now that were new, uncovered or not run before.
  std::vector<MutantRecord> new_survivors;
  /// Uncovered now, and not there before.
  std::vector<MutantRecord> new_uncovered;
  std::vector<MutantRecord> still_alive;
  /// Detected before, and survivors or uncovered now.
  std::vector<MutantRecord> alive_again;
  std::vector<MutantRecord> gone;
};

Comparison compare_runs(const RunRecords& before, const RunRecords& after);

/// By the id of a later mutant: the same edit of the same code in an earlier run, wherever that code was and
/// whatever its names. They point into the earlier run.
using Counterparts = std::map<std::string, const MutantRecord*, std::less<>>;
Counterparts find_counterparts(const RunRecords& before, const RunRecords& after);
/// Null if there is none.
const MutantRecord* counterpart_of(std::string_view id, const Counterparts& counterparts);

/// Marks the mutants that are newly alive, and the newly killed.
void mark_what_is_new(Results& results, const std::string& base_name, const Counterparts& counterparts);
void mark_what_is_new(Results& results, const RunRecords& before);

} // namespace cmutate
