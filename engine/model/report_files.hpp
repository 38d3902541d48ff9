#pragma once

#include <string_view>

// The names of what CMutate writes to the reports folder, which may be a folder of the user's own.
namespace cmutate {

/// Each reporter adds its own extension.
inline constexpr std::string_view report_file_stem = "mutation-report.";
inline constexpr const char* json_report_name = "mutation-report.json";
/// The JSON report of a run that has neither a history nor the `json` reporter, and so no other place for its
/// results. While this file exists, it is newer than both.
inline constexpr const char* unreported_results_name = "mutation-report.stored";
/// An empty file that a run without the `json` reporter leaves, to say that the history has current results.
inline constexpr const char* report_stamp_name = "mutation-report.stamp";
inline constexpr const char* history_file_name = "mutation-history.sqlite3";
inline constexpr const char* logs_folder_name = "mutation-logs";
/// What `write-tests` has found, for `git apply` and for CMutate itself.
inline constexpr const char* tests_patch_name = "mutation-tests.patch";
inline constexpr const char* written_tests_name = "mutation-tests.stored";

/// Also true of drafts, journals, and damaged files that were set aside.
inline bool is_report_file(std::string_view name) {
  return name.starts_with(report_file_stem) || name.starts_with(history_file_name) ||
         name.starts_with(tests_patch_name) || name.starts_with(written_tests_name) ||
         name == logs_folder_name;
}

} // namespace cmutate
