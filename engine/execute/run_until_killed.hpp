#pragma once

#include "engine/execute/mutant_runs.hpp"

namespace cmutate {

/// The one place where runs of tests become a verdict: it runs a mutant's tests in order until one decides.
JobResult run_until_killed(MutantRuns& runs, FlakinessTracker& flakiness, const Baseline& baseline,
                           const BatchPlanner& planner, std::span<const UnitIndex> likely_killers);

} // namespace cmutate
