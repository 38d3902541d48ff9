#pragma once

#include "engine/execute/mutant_runs.hpp"

namespace cmutate {

/// Decides a mutant's verdict: runs its tests in order, likely killers first, until one of them settles it.
/// The result is pending if a switch turns out not to stand for the edit.
JobResult run_until_killed(MutantRuns& runs, FlakinessTracker& flakiness, const Baseline& baseline,
                           const BatchPlanner& planner, std::span<const UnitIndex> likely_killers);

} // namespace cmutate
