#pragma once

#include "engine/ports/observer.hpp"
#include "engine/report/logged_run.hpp"
#include "engine/store/history/comparison.hpp"
#include "engine/store/history/sqlite.hpp"

namespace cmutate {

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

/// The runs in the folder's history, if it has one. A history that cannot be read gives none, and a warning.
std::vector<LoggedRun> stored_trend(const Path& reports_dir, Observer& observer);

/// Whether it is a number, "last" or "previous".
bool names_a_run(const std::string& reference);

/// Of that run in the folder's history, or else of the report at that path.
RunRecords load_records(const std::string& reference, const Path& reports_dir);

} // namespace cmutate
