#pragma once

#include "engine/model/results.hpp"

#include <string>

// The mutation-testing-report-schema, with further fields of CMutate's own.
namespace cmutate {

inline constexpr const char* json_report_name = "mutation-report.json";

/// Of CMutate's own fields. It rises when an older reader would misread them.
inline constexpr int report_format_version = 1;

std::string json_report(const Results& results);

/// Gives back what `json_report` was given, with the files in order of path. `path` is a report, or the
/// folder that holds one. Throws if it is missing, corrupt or of a newer format.
Results read_report(const Path& path);

} // namespace cmutate
