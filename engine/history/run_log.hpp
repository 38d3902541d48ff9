#pragma once

#include "engine/history/comparison.hpp"
#include "engine/history/sqlite.hpp"

#include <ctime>

namespace cmutate {

/// A finished run, with the scores of the report as it left it.
struct LoggedRun {
  std::int64_t number = 0;
  std::time_t finished = 0;
  /// The commit that was checked out; empty if that is unknown.
  std::string revision;
  /// Empty for a full run.
  std::string scope;
  double seconds = 0;
  Score score;
};

/// The history's list of runs.
class RunLog {
public:
  explicit RunLog(const Database& database) : database_(database) {}

  void add(const Results& results, const std::string& revision, std::time_t now) const;
  /// Oldest first.
  std::vector<LoggedRun> runs() const;
  /// By its number, or as "last" or "previous". Throws if there is none such.
  LoggedRun find(const std::string& reference) const;
  std::vector<MutantRecord> mutants_of(const LoggedRun& run) const;
  /// Also forgets the mutants that only those runs had, the last one aside, and gives the space back. Returns
  /// how many runs went.
  std::size_t remove_finished_before(std::time_t limit) const;

private:
  const Database& database_;
};

/// Whether it is a number, "last" or "previous".
bool names_a_run(const std::string& reference);

/// Of that run in the folder's history, or else of the report at that path.
RunRecords load_records(const std::string& reference, const Path& reports_dir);

} // namespace cmutate
