#pragma once

#include "engine/model/results.hpp"

namespace cmutate {

/// A GitLab Code Quality report, with one finding for each gap.
std::string code_quality_report(const Results& results);

} // namespace cmutate
