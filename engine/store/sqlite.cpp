#include "engine/store/sqlite.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

namespace cmutate {
namespace {

int check_sqlite(sqlite3* connection, int code) {
  if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE) return code;
  const char* file = sqlite3_db_filename(connection, "main");
  const std::string cause =
      fmt::format("cannot use {}: {}", file == nullptr ? "the history" : file, sqlite3_errmsg(connection));
  if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB)
    throw DamagedDatabase(cause, "The next `cmutate run` sets it aside and starts a new one.");
  throw Error(cause, code == SQLITE_FULL || code == SQLITE_IOERR
                         ? "Free some disk space and run again. What was stored before is safe."
                         : "Check the file's permissions, and that no other program is writing to it.");
}

} // namespace

Statement::Statement(sqlite3_stmt* statement) : statement_(statement, sqlite3_finalize) {}

bool Statement::step() {
  return check_sqlite(sqlite3_db_handle(statement_.get()), sqlite3_step(statement_.get())) == SQLITE_ROW;
}

void Statement::reset() {
  sqlite3_reset(statement_.get());
}

void Statement::bind(int position, std::int64_t value) {
  sqlite3_bind_int64(statement_.get(), position, value);
}

void Statement::bind(int position, double value) {
  sqlite3_bind_double(statement_.get(), position, value);
}

void Statement::bind(int position, std::string_view text) {
  sqlite3_bind_text64(statement_.get(), position, text.empty() ? "" : text.data(), text.size(),
                      SQLITE_TRANSIENT, SQLITE_UTF8);
}

void Statement::bind(int position, Blob blob) {
  sqlite3_bind_blob64(statement_.get(), position, blob.bytes.empty() ? "" : blob.bytes.data(),
                      blob.bytes.size(), SQLITE_TRANSIENT);
}

std::int64_t Statement::integer(int column) const {
  return sqlite3_column_int64(statement_.get(), column);
}

double Statement::real(int column) const {
  return sqlite3_column_double(statement_.get(), column);
}

std::string Statement::bytes(int column) const {
  const auto* start = static_cast<const char*>(sqlite3_column_blob(statement_.get(), column));
  return start == nullptr ? "" : std::string(start, sqlite3_column_bytes(statement_.get(), column));
}

Database::Database(const Path& file) : connection_(nullptr, sqlite3_close_v2) {
  sqlite3* opened = nullptr;
  const int code = sqlite3_open(file.c_str(), &opened);
  connection_.reset(opened);
  if (code != SQLITE_OK)
    throw Error(fmt::format("cannot open {}: {}", file.string(), sqlite3_errstr(code)),
                "Check the path and its permissions.");
  sqlite3_busy_timeout(opened, 30'000); // a reader may meet a run's checkpoint
}

Statement Database::prepare(std::string_view sql) const {
  sqlite3_stmt* statement = nullptr;
  check_sqlite(connection_.get(), sqlite3_prepare_v2(connection_.get(), sql.data(),
                                                     static_cast<int>(sql.size()), &statement, nullptr));
  return Statement(statement);
}

void Database::execute(const std::string& sql) const {
  check_sqlite(connection_.get(), sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

std::int64_t Database::integer_of(std::string_view query) const {
  Statement statement = prepare(query);
  return statement.step() ? statement.integer(0) : 0;
}

void Database::transaction(const std::function<void()>& work) const {
  execute("BEGIN IMMEDIATE");
  try {
    work();
    execute("COMMIT");
  } catch (...) {
    sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    throw;
  }
}

} // namespace cmutate
