#pragma once

#include "engine/model/results.hpp"

namespace cmutate {

struct ReportedMutant {
  const FileResults* file = nullptr;
  const MutantResult* mutant = nullptr;
};

/// In the report's order.
std::vector<ReportedMutant> all_reported(const Results& report);

/// True if the file on disk still has the text that the report holds.
bool is_up_to_date(const FileResults& file, const Path& source_root);

} // namespace cmutate
