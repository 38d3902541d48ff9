#pragma once

#include "engine/execute/mutant_tester.hpp"

namespace cmutate {

/// Checks that verdicts can be trusted, with two changes whose verdicts are known: one that does nothing and
/// must survive, and one that breaks the program and must be noticed. Both go through switches and through
/// real edits, as far as the chosen jobs use those. Throws if a verdict is wrong.
void check_canaries(MutantTester& tester, std::span<const MutantJob> jobs, const JobIndices& chosen);

} // namespace cmutate
