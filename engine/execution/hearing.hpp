#pragma once

#include "engine/execution/mutant_runs.hpp"

namespace cmutate {

/// The one place where runs of tests become a verdict: it runs a mutant's tests in order until one decides.
Ruling hear(MutantRuns& runs, Standings& standings, const Baseline& baseline, const BatchPlanner& planner,
            std::span<const UnitIndex> likely_killers);

} // namespace cmutate
