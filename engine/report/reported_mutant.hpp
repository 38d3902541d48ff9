#pragma once

#include "engine/model/results.hpp"

namespace cmutate {

struct ReportedMutant {
  const FileResults* file = nullptr;
  const MutantResult* mutant = nullptr;
};

/// In the report's order.
std::vector<ReportedMutant> all_reported(const Results& report);

/// Whether the file is on disk as the report has it.
bool is_up_to_date(const FileResults& file, const Path& source_root);

} // namespace cmutate
