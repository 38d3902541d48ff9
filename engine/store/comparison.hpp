#pragma once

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
};

/// The mutants of a stored run or a report.
struct RunRecords {
  /// "run 3", or the report's path.
  std::string name;
  std::vector<MutantRecord> mutants;

  Score score() const;
};

std::vector<MutantRecord> records_of(const Results& results);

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
  std::vector<MutantRecord> still_alive;
  /// Detected before, and survivors or uncovered now.
  std::vector<MutantRecord> alive_again;
  std::vector<MutantRecord> gone;
};

Comparison compare_runs(const std::vector<MutantRecord>& before, const std::vector<MutantRecord>& after);

/// Marks the new survivors, those that are alive again, and the newly killed.
void mark_what_is_new(Results& results, const RunRecords& before);

} // namespace cmutate
