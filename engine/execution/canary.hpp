#pragma once

#include "engine/execution/judge.hpp"

#include <span>

namespace cmutate {

/// Sends changes whose verdicts are known through each lane that these candidates take: one that does nothing
/// and must survive, and one that breaks the program and must be noticed. Throws if either does not.
void check_canaries(Judge& judge, std::span<const Candidate> candidates, const EditRules& rules);

} // namespace cmutate
