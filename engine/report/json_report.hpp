#pragma once

#include "engine/model/report_files.hpp"
#include "engine/model/results.hpp"

#include <string>

// The mutation-testing-report-schema, with further fields of CMutate's own.
namespace cmutate {

/// The version of CMutate's own fields. Raise it when an older reader would misread them.
inline constexpr int report_format_version = 1;

std::string json_report(const Results& results);

/// Imports a report, with its files in order of path. Throws if it is missing, corrupt or of a newer format.
Results read_report(const Path& file);

} // namespace cmutate
