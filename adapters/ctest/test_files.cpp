#include "adapters/ctest/test_files.hpp"

#include "engine/support/text.hpp"

#include <algorithm>
#include <cstdlib>

namespace cmutate {
namespace {

constexpr std::string_view test_file_name = "CTestTestfile.cmake";

/// What stands between `opening` and `closing` on those lines of a generated file that have both.
std::vector<std::string> values_in(const Path& file, std::string_view opening, std::string_view closing) {
  std::vector<std::string> values;
  if (!fs::exists(file)) return values;
  const std::string text = read_file(file);
  for (std::string_view line : split_lines(text)) {
    line = trim(line);
    if (!line.starts_with(opening)) continue;
    line.remove_prefix(opening.size());
    if (line.ends_with(closing)) values.emplace_back(line.substr(0, line.size() - closing.size()));
  }
  return values;
}

} // namespace

bool testing_is_enabled(const Path& folder) {
  return fs::exists(folder / test_file_name);
}

std::vector<Path> folders_with_testing(const Path& build_folder) {
  std::vector<Path> folders;
  for (const auto& entry :
       fs::recursive_directory_iterator(build_folder, fs::directory_options::skip_permission_denied))
    if (entry.path().filename() == test_file_name) folders.push_back(entry.path().parent_path());
  std::ranges::sort(folders);
  return folders;
}

std::vector<Path> test_scripts(const Path& build_folder) {
  std::vector<Path> scripts;
  // As CTest goes: the files of a folder that the project has dropped stay in the build, but count no more.
  for (std::vector<Path> open = {build_folder}; !open.empty();) {
    const Path folder = std::move(open.back());
    open.pop_back();
    for (const Path script : values_in(folder / test_file_name, "include(\"", "\")"))
      if (!to_lower(script.filename().string()).starts_with("cmutate")) scripts.push_back(script);
    for (const std::string& child : values_in(folder / test_file_name, "subdirs(\"", "\")"))
      open.push_back(folder / child);
  }
  return scripts;
}

std::optional<double> default_test_timeout(const Path& build_folder) {
  for (const char* name : {"CTestConfiguration.ini", "DartConfiguration.tcl"})
    for (const std::string& value : values_in(build_folder / name, "TimeOut:", ""))
      if (const double seconds = std::strtod(value.c_str(), nullptr); seconds > 0) return seconds;
  return std::nullopt;
}

std::optional<Path> resource_specification(const Path& build_folder) {
  const auto files = values_in(build_folder / test_file_name, "set(CTEST_RESOURCE_SPEC_FILE \"", "\")");
  if (files.empty() || files.front().empty()) return std::nullopt;
  return normal_path(files.front(), build_folder);
}

} // namespace cmutate
