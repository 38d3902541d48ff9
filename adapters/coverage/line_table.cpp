#include "adapters/coverage/line_table.hpp"

#include "engine/support/text.hpp"

namespace cmutate {

LineTable::LineTable(const ShadowBuild& build, const std::set<Path>& files) {
  for (const Path& file : files) {
    const Path copy = build.to_shadow(file);
    const auto number = static_cast<std::uint32_t>(files_.size());
    // Where the copy is mounted over the original, the compiler sees the user's path.
    for (const Path& spelling : {file, copy}) numbers_.emplace(fs::weakly_canonical(spelling), number);
    std::error_code missing;
    files_.push_back({file, fs::last_write_time(copy, missing)});
    if (missing) continue;
    const std::string text = read_file(copy);
    for (const std::string_view line : split_lines(text)) files_.back().lines.emplace_back(line);
  }
}

std::optional<std::uint32_t> LineTable::find(const Path& compiled) const {
  std::error_code unreadable;
  const auto found = numbers_.find(fs::weakly_canonical(compiled, unreadable));
  return found == numbers_.end() ? std::nullopt : std::optional(found->second);
}

std::string_view LineTable::line_text(std::uint32_t file, std::uint32_t line) const {
  const std::vector<std::string>& lines = files_[file].lines;
  return line - 1 < lines.size() ? lines[line - 1] : std::string_view();
}

void LineTable::add(const LineRecords& records, const Path& product) {
  const fs::file_time_type made = fs::last_write_time(product);
  for (const LineRecord& record : records)
    if (const File& file = files_[record.file]; file.changed <= made)
      not_run_[file.user_path][record.line] = false;
}

LineCoverage LineTable::coverage(const LineRecords& records) const {
  LineCoverage all = not_run_;
  for (const LineRecord& record : records)
    if (record.ran) all[files_[record.file].user_path][record.line] = true;
  return all;
}

std::vector<Path> files_with_extension(const Path& folder, std::string_view extension) {
  std::vector<Path> files;
  if (!fs::is_directory(folder)) return files;
  for (const auto& entry :
       fs::recursive_directory_iterator(folder, fs::directory_options::skip_permission_denied))
    if (entry.path().extension() == extension) files.push_back(entry.path());
  return files;
}

} // namespace cmutate
