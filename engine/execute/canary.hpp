#pragma once

#include "engine/execute/mutant_tester.hpp"

#include <span>

namespace cmutate {

/// Sends changes whose verdicts are known through each lane that these jobs take: one that does nothing
/// and must survive, and one that breaks the program and must be noticed. Throws if either does not.
void check_canaries(MutantTester& tester, std::span<const MutantJob> mutant_jobs, const EditRules& rules);

} // namespace cmutate
