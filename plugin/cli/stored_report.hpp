#pragma once

#include "adapters/cmake/cmake_project.hpp"
#include "engine/report/reported_mutant.hpp"

namespace cmutate {

/// For each prefix, the mutant whose id starts with it. Throws unless there is exactly one.
std::vector<ReportedMutant> find_all_reported(const Results& report,
                                              const std::vector<std::string>& prefixes);

ReportedMutant find_reported(const Results& report, const std::string& prefix);

/// Throws if the file on disk is not as the report has it.
void require_up_to_date(const FileResults& file, const Path& source_root);

/// Without a build folder, only the report tells where the sources are, unless it is from another machine.
Path source_root_of(const Results& report, const BuildLocation& location);

} // namespace cmutate
