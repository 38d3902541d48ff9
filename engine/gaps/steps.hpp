#pragma once

#include "engine/gaps/gaps.hpp"

namespace cmutate {

/// What tests must do to kill the file's undetected mutants. Each of those is in one step.
std::vector<GapStep> find_steps(const FileResults& file);

} // namespace cmutate
