#include "engine/store/history/history_join.hpp"

#include "engine/store/history/history_file.hpp"
#include "engine/store/history/verdict_store.hpp"

namespace cmutate {
namespace {

void take_verdicts(const Database& history, std::span<const std::string> judged_there) {
  Statement replace =
      history.prepare("REPLACE INTO main.verdicts SELECT * FROM other.verdicts WHERE mutant IN (?, ?)");
  for (const std::string& mutant : judged_there) replace.with(mutant, narrowed(mutant)).step();
  history.execute("INSERT OR IGNORE INTO main.verdicts SELECT * FROM other.verdicts;"
                  "INSERT OR IGNORE INTO main.snapshots SELECT * FROM other.snapshots");
  forget_unused_snapshots(history);
}

/// Shards begin with copies of one history, whose trend must go on even if the merge begins with none. Runs
/// are numbered in order of time, so one that is older than the last here stays out.
void take_runs(const Database& history) {
  std::vector<std::int64_t> missing;
  for (Statement row = history.prepare(
           "SELECT id FROM other.runs AS theirs "
           "WHERE finished >= (SELECT coalesce(max(finished), 0) FROM main.runs) AND NOT EXISTS "
           "(SELECT * FROM main.runs WHERE finished = theirs.finished AND seconds = theirs.seconds) "
           "ORDER BY id");
       row.step();)
    missing.push_back(row.integer(0));
  for (const std::int64_t run : missing) {
    history
        .prepare("INSERT INTO main.runs SELECT max(id, (SELECT coalesce(max(id), 0) + 1 FROM main.runs)), "
                 "finished, revision, scope, seconds, counts FROM other.runs WHERE id = ?")
        .with(run)
        .step();
    history
        .prepare(
            "INSERT INTO main.run_mutants SELECT ?, mutant, file, line, function, operator, replacement, "
            "verdict FROM other.run_mutants WHERE run = ?")
        .with(history.integer_of("SELECT max(id) FROM main.runs"), run)
        .step();
  }
}

} // namespace

void join_history(const Database& history, const Path& other_dir, std::span<const std::string> judged_there) {
  open_existing_history(other_dir); // checks it, and brings it to this format
  history.prepare("ATTACH ? AS other").with(fs::absolute(other_dir / history_file_name).native()).step();
  const auto detach = [&] { history.execute("DETACH other"); };
  try {
    history.transaction([&] {
      take_verdicts(history, judged_there);
      take_runs(history);
    });
  } catch (const Error&) {
    detach();
    throw;
  }
  detach();
}

} // namespace cmutate
