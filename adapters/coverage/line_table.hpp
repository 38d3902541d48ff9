#pragma once

#include "engine/ports/coverage_tool.hpp"

#include <map>
#include <optional>
#include <set>
#include <vector>

namespace cmutate {

/// Whether one inlined copy or instantiation of a line ran. Kept small, because there are many.
struct LineRecord {
  std::uint32_t file = 0;
  std::uint32_t line = 0;
  bool ran = false;
};
using LineRecords = std::vector<LineRecord>;

/// The files that are measured, by number, and the lines of them that have a record anywhere.
class LineTable {
public:
  LineTable() = default;
  LineTable(const ShadowBuild& build, const std::set<Path>& files);

  /// The number of the file that a compiler calls `compiled`; nothing if it is not measured.
  std::optional<std::uint32_t> find(const Path& compiled) const;

  /// The text that was compiled, for tools that count by column. Empty beyond the file's end.
  std::string_view line_text(std::uint32_t file, std::uint32_t line) const;

  /// Adds the lines of an object or program. Skips the files that have changed since it was built.
  void add(const LineRecords& records, const Path& product);

  /// Every line of the table, marked as run if any of `records` says so.
  LineCoverage coverage(const LineRecords& records) const;

private:
  struct File {
    Path user_path;
    fs::file_time_type changed;
    std::vector<std::string> lines;
  };

  std::vector<File> files_;
  std::map<Path, std::uint32_t> numbers_;
  LineCoverage not_run_;
};

/// All files below the folder that have this extension.
std::vector<Path> files_with_extension(const Path& folder, std::string_view extension);

} // namespace cmutate
