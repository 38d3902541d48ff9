#pragma once

#include "engine/ports/observer.hpp"
#include "engine/report/logged_run.hpp"
#include "engine/store/comparison.hpp"
#include "engine/store/sqlite.hpp"

namespace cmutate {

/// The history's list of runs.
class RunLog {
public:
  explicit RunLog(const Database& database) : database_(database) {}

  void add(const Results& results, const RunOrigin& origin, std::time_t now) const;
  /// Oldest first.
  std::vector<LoggedRun> runs() const;
  /// The runs that cover the whole project, or if there are none, those like the last. It says what the last
  /// of them has changed.
  std::vector<LoggedRun> trend() const;
  /// `reference` is a run's number, "last" or "previous". Throws if there is no such run.
  LoggedRun find(const std::string& reference) const;
  RunRecords records_of(const LoggedRun& run) const;
  /// The runs that can be the base for this commit and key, newest first.
  std::vector<LoggedRun> runs_of(const RunOrigin& origin) const;
  /// Also forgets the verdicts on mutants that are in neither a remaining run nor the latest one, and shrinks
  /// the file. Returns the number of runs removed.
  std::size_t remove_finished_before(std::time_t limit) const;

private:
  const Database& database_;
};

/// True if the two runs have finished on the same part of the project, so that their scores can be compared.
bool are_comparable(const LoggedRun& first, const LoggedRun& second);

/// The trend in the folder's history, if it has one. A history that cannot be read gives none, and a warning.
std::vector<LoggedRun> stored_trend(const Path& reports_dir, Observer& observer);

} // namespace cmutate
