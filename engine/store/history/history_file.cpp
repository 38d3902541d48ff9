#include "engine/store/history/history_file.hpp"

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
  // Ids are hashes, so a run touches their index all over. This holds up to 64 MiB of it.
  database.execute("PRAGMA cache_size = -65536");
  require_intact(database, file, format);
  database.execute("PRAGMA foreign_keys = ON");
  if (format == history_format_version()) return database;
  database.transaction([&] {
    // A command that only reads takes no lock, and may have got here first.
    for (auto step = static_cast<std::size_t>(database.integer_of("PRAGMA user_version"));
         step < migrations.size(); ++step)
      database.execute(migrations.at(step));
    database.execute(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", application_id,
                                 migrations.size()));
    database.prepare("REPLACE INTO about VALUES('written by', ?)").with(version()).step();
  });
  return database;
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

} // namespace cmutate
