#include "engine/store/history_file.hpp"

#include "engine/store/verdict_store.hpp"
#include "engine/support/installation.hpp"

#include <fmt/core.h>

#include <array>

namespace cmutate {
namespace {

/// "CMut"
constexpr std::int64_t application_id = 0x434D7574;

/// Entry n takes a history from version n to version n + 1. A released entry never changes.
constexpr std::array migrations = {R"sql(
  CREATE TABLE about(name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

  CREATE TABLE snapshots(digest TEXT PRIMARY KEY, content BLOB NOT NULL);
  CREATE TABLE verdicts(
    mutant TEXT PRIMARY KEY, file TEXT NOT NULL, verdict TEXT NOT NULL, reason TEXT NOT NULL, killer TEXT NOT NULL,
    lane TEXT NOT NULL, tests_completed INTEGER NOT NULL, seconds REAL NOT NULL, snapshot TEXT NOT NULL,
    evidence BLOB NOT NULL);
  CREATE INDEX verdicts_by_file ON verdicts(file);
  CREATE INDEX verdicts_by_snapshot ON verdicts(snapshot);

  CREATE TABLE runs(
    id INTEGER PRIMARY KEY AUTOINCREMENT, finished INTEGER NOT NULL, revision TEXT NOT NULL, scope TEXT NOT NULL,
    seconds REAL NOT NULL, counts TEXT NOT NULL);
  CREATE TABLE run_mutants(
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, mutant TEXT NOT NULL, file TEXT NOT NULL,
    line INTEGER NOT NULL, function TEXT NOT NULL, operator TEXT NOT NULL, replacement TEXT NOT NULL,
    verdict TEXT NOT NULL, PRIMARY KEY(run, mutant)) WITHOUT ROWID;
)sql",
                                   R"sql(
  ALTER TABLE verdicts RENAME COLUMN verdict TO cause;
  ALTER TABLE verdicts RENAME COLUMN reason TO detail;
  UPDATE verdicts SET cause = CASE cause
    WHEN 'killed' THEN iif(killer = '', 'build-step-failed', 'test-failed')
    WHEN 'timeout' THEN 'wall-time-spent'
    WHEN 'survived' THEN 'tests-passed'
    WHEN 'no-coverage' THEN 'not-reached'
    WHEN 'unresolved' THEN 'not-mentioned'
    WHEN 'neutral' THEN 'no-reliable-test'
    WHEN 'compile-error' THEN 'does-not-compile'
    WHEN 'runtime-error' THEN 'tool-failed'
    ELSE 'not-run' END;

  CREATE TABLE results(file TEXT PRIMARY KEY, content BLOB NOT NULL);
  CREATE TABLE input_sets(snapshot TEXT NOT NULL, id INTEGER NOT NULL, content BLOB NOT NULL, PRIMARY KEY(snapshot, id));
)sql",
                                   R"sql(
  ALTER TABLE verdicts ADD COLUMN explanation BLOB NOT NULL DEFAULT x'';
)sql",
                                   R"sql(
  ALTER TABLE runs ADD COLUMN base_key TEXT NOT NULL DEFAULT '';
  ALTER TABLE runs ADD COLUMN whole INTEGER NOT NULL DEFAULT 0;
  UPDATE runs SET whole = scope = '';
  ALTER TABLE run_mutants ADD COLUMN first_byte INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE run_mutants ADD COLUMN end_byte INTEGER NOT NULL DEFAULT 0;
  CREATE TABLE texts(digest TEXT PRIMARY KEY, content BLOB NOT NULL);
  CREATE TABLE run_files(
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, file TEXT NOT NULL, digest TEXT NOT NULL,
    PRIMARY KEY(run, file)) WITHOUT ROWID;
)sql"};

NewerFormat written_by_newer(const Database& database, const Path& file, std::int64_t format) {
  std::string writer = "a newer CMutate";
  try {
    Statement query = database.prepare("SELECT value FROM about WHERE name = 'written by'");
    if (query.step() && query.bytes(0) != version()) writer += ", " + query.bytes(0) + ",";
  } catch (const Error&) { // NOLINT(bugprone-empty-catch): a newer format need not have that table
  }
  return NewerFormat(fmt::format("{} was written by {} in format {}; CMutate {} reads up to format {}",
                                 file.string(), writer, format, version(), history_format_version()),
                     "Upgrade CMutate, or give this one a folder of its own with --reports-dir.");
}

void require_intact(const Database& database, const Path& file, std::int64_t format) {
  Statement check = database.prepare("PRAGMA quick_check(1)");
  const bool is_ours = format == 0 ? database.integer_of("SELECT count(*) FROM sqlite_schema") == 0
                                   : database.integer_of("PRAGMA application_id") == application_id;
  const bool is_whole = fs::file_size(file) % database.integer_of("PRAGMA page_size") == 0;
  if (format < 0 || !is_ours || !is_whole || !check.step() || check.bytes(0) != "ok")
    throw DamagedDatabase(
        fmt::format("cannot use {}: it is damaged, or no history of CMutate's", file.string()),
        "The next `cmutate run` sets it aside and starts a new one.");
}

Database open_and_migrate(const Path& file) {
  Database database(file);
  const std::int64_t format = database.integer_of("PRAGMA user_version");
  if (format > history_format_version()) throw written_by_newer(database, file, format);
  // Ids are hashes, so a run touches every page of their index. Keep up to 64 MiB of it in memory.
  database.execute("PRAGMA cache_size = -65536");
  require_intact(database, file, format);
  database.execute("PRAGMA foreign_keys = ON");
  if (format == history_format_version()) return database;
  database.transaction([&] {
    // Read the version again: a command that only reads takes no lock, and may have migrated the file by now.
    for (auto step = static_cast<std::size_t>(database.integer_of("PRAGMA user_version"));
         step < migrations.size(); ++step)
      database.execute(migrations.at(step));
    database.execute(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", application_id,
                                 migrations.size()));
    database.prepare("REPLACE INTO about VALUES('written by', ?)").with(version()).step();
  });
  return database;
}

void take_verdicts(const Database& history, std::span<const std::string> tested_there) {
  Statement replace =
      history.prepare("REPLACE INTO main.verdicts SELECT * FROM other.verdicts WHERE mutant IN (?, ?)");
  for (const std::string& mutant : tested_there) replace.with(mutant, filtered_key(mutant)).step();
  history.execute("INSERT OR IGNORE INTO main.verdicts SELECT * FROM other.verdicts;"
                  "INSERT OR IGNORE INTO main.snapshots SELECT * FROM other.snapshots;"
                  "INSERT OR IGNORE INTO main.input_sets SELECT * FROM other.input_sets");
  forget_unused_snapshots(history);
}

/// Shards start from copies of one history, whose trend must continue even if the merge starts with none.
/// Runs are numbered in order of time, so a run that is older than the last one here is left out.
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
                 "finished, revision, scope, seconds, counts, base_key, whole FROM other.runs WHERE id = ?")
        .with(run)
        .step();
    const std::int64_t number = history.integer_of("SELECT max(id) FROM main.runs");
    for (const char* statement :
         {"INSERT INTO main.run_mutants SELECT ?, mutant, file, line, function, operator, replacement, "
          "verdict, first_byte, end_byte FROM other.run_mutants WHERE run = ?",
          "INSERT INTO main.run_files SELECT ?, file, digest FROM other.run_files WHERE run = ?"})
      history.prepare(statement).with(number, run).step();
  }
  history.execute("INSERT OR IGNORE INTO main.texts SELECT * FROM other.texts "
                  "WHERE digest IN (SELECT digest FROM main.run_files)");
}

} // namespace

int history_format_version() {
  return migrations.size();
}

Database open_history(const Path& reports_dir, Observer& observer) {
  const Path file = reports_dir / history_file_name;
  try {
    return open_and_migrate(file);
  } catch (const DamagedDatabase& damage) {
    const Path aside = set_aside(file);
    const Path journal = file.native() + "-journal";
    if (fs::exists(journal)) fs::rename(journal, aside.native() + "-journal");
    observer.warn(fmt::format("{}. It is kept as {}, and a new history begins", damage.what(),
                              aside.filename().string()));
    return open_and_migrate(file);
  }
}

Database open_existing_history(const Path& reports_dir) {
  const Path file = reports_dir / history_file_name;
  if (!fs::exists(file))
    throw Error(fmt::format("there is no history in {}", reports_dir.string()),
                "`cmutate run` makes one. If yours is elsewhere, name its folder with --reports-dir.");
  return open_and_migrate(file);
}

void join_history(const Database& history, const Path& other_dir, std::span<const std::string> tested_there) {
  open_existing_history(other_dir); // checks it, and brings it to this format
  history.prepare("ATTACH ? AS other").with(fs::absolute(other_dir / history_file_name).native()).step();
  const auto detach = [&] { history.execute("DETACH other"); };
  try {
    history.transaction([&] {
      take_verdicts(history, tested_there);
      take_runs(history);
    });
  } catch (const Error&) {
    detach();
    throw;
  }
  detach();
}

} // namespace cmutate
