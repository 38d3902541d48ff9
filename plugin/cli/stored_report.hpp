#pragma once

#include "engine/model/results.hpp"
#include "plugin/cli/verification/rules.hpp"

namespace cmutate {

/// The mutant whose id starts with `prefix`. Throws unless there is exactly one.
ReportedMutant find_reported(const Results& report, const std::string& prefix);

/// Whether the file is on disk as the report has it.
bool is_up_to_date(const FileResults& file, const Path& source_root);

} // namespace cmutate
