#pragma once

#include "engine/support/error.hpp"
#include "engine/support/files.hpp"

#include <cstdint>
#include <functional>
#include <memory>

struct sqlite3;
struct sqlite3_stmt;

namespace cmutate {

/// The file is no database, or a damaged one.
struct DamagedDatabase : Error {
  using Error::Error;
};

/// Bytes to be bound as a blob, where a string would be text.
struct Blob {
  std::string_view bytes;
};

class Statement {
public:
  /// Binds the values in order, ready to step from the start.
  template <typename... Values>
  Statement& with(const Values&... values) {
    reset();
    [[maybe_unused]] int position = 0;
    (bind(++position, values), ...);
    return *this;
  }

  /// Runs the statement up to its next row. False if there is none.
  bool step();

  std::int64_t integer(int column) const;
  double real(int column) const;
  /// The bytes of a text or blob column.
  std::string bytes(int column) const;

private:
  friend class Database;
  explicit Statement(sqlite3_stmt* statement);

  void reset();
  void bind(int position, std::int64_t value);
  void bind(int position, double value);
  void bind(int position, std::string_view text);
  void bind(int position, const std::string& text) { bind(position, std::string_view(text)); }
  void bind(int position, Blob blob);

  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;
};

/// An SQLite database. Failures are `Error`s that name the file.
class Database {
public:
  explicit Database(const Path& file);

  Statement prepare(std::string_view sql) const;
  void execute(const std::string& sql) const;
  std::int64_t integer_of(std::string_view query) const;
  /// All that `work` writes is kept, or none of it.
  void transaction(const std::function<void()>& work) const;

private:
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
};

} // namespace cmutate
