#pragma once

#include "engine/model/results.hpp"
#include "engine/ports/observer.hpp"
#include "engine/store/sqlite.hpp"

// Results are stored in the history, an SQLite database in the reports folder, and the reports are views of
// them. They count only beside the JSON report or the stamp that was written with them. A JSON report with
// another digest was put there since, by a cache, an older release or a run without the history, and is
// imported. With neither file there are no results: CI that caches only the history must not show an earlier
// job's.
namespace cmutate {

/// The reports folder, for a command that holds its lock.
class ResultStore {
public:
  /// Without the history, results live only in the JSON report. Throws if a newer CMutate wrote the history.
  ResultStore(Path reports_dir, bool with_history, Observer& observer);

  /// What the last run left. A damaged report is set aside with a warning, and a newer one is refused.
  std::optional<Results> latest_results() const;
  /// Replaces the stored results, and writes the reporters' files from them. Returns those files.
  std::vector<Path> save(const Results& results, const std::vector<std::string>& reporters) const;
  /// Adds a finished run to the list of runs.
  void add_run(const Results& results, const RunOrigin& origin) const;

  /// Null if the history is switched off.
  const Database* history() const { return history_ ? &*history_ : nullptr; }

  /// The name of a mutant's log file, relative to the reports folder.
  static std::string log_name(const std::string& mutant);
  bool has_log(const std::string& mutant) const { return fs::exists(folder_ / log_name(mutant)); }
  /// An empty text removes the log.
  void set_log(const std::string& mutant, std::string_view text) const;

private:
  Path folder_;
  Observer& observer_;
  std::optional<Database> history_;
};

/// The latest results in a reports folder, or those of a JSON report. It needs no lock. Throws if there are
/// none, or they are damaged or of a newer format.
Results load_results(const Path& folder_or_report);

} // namespace cmutate
