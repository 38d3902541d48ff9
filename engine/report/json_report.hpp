#pragma once

#include "engine/model/report_files.hpp"
#include "engine/model/results.hpp"

#include <string>

// The mutation-testing-report-schema, with further fields of CMutate's own.
namespace cmutate {

/// Of CMutate's own fields. It rises when an older reader would misread them.
inline constexpr int report_format_version = 1;

std::string json_report(const Results& results);

/// The file in a reports folder that holds the latest results, whichever reporters their run had.
Path stored_results_file(const Path& reports_dir);

/// Gives back what `json_report` was given, with the files in order of path. `path` is a report, or the
/// folder that holds one. Throws if it is missing, corrupt or of a newer format.
Results read_report(const Path& path);

} // namespace cmutate
