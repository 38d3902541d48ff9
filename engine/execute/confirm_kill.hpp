#pragma once

#include "engine/execute/mutant_runs.hpp"

namespace cmutate {

/// Whether a unit's failure or hang is the mutant's doing; in doubt, it runs again. Returns the run that
/// decides, which may be a broken or denied one, or nothing if the failure was chance. `seen_before` tells
/// that it has already failed in a batch.
std::optional<TestRunResult> confirm_kill(MutantRuns& runs, FlakinessTracker& flakiness,
                                          const MeasuredUnit& measured, UnitIndex unit, TestRunResult first,
                                          bool seen_before);

} // namespace cmutate
