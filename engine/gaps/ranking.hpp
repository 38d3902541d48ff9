#pragma once

#include "engine/gaps/gaps.hpp"

#include <span>

namespace cmutate {

/// Puts the best step first.
void rank_steps(std::span<GapStep> steps);

/// Sets the worth of each gap, and puts the best first.
void rank_gaps(std::vector<Gap>& gaps);

} // namespace cmutate
