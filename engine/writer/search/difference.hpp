#pragma once

#include "engine/writer/search/driver_process.hpp"

namespace cmutate::writer {

/// What a test may state of a run. That leaves out what a failed call has left in a buffer.
std::vector<Observation> facts_of(const ScenarioRun& run, const Scenario& scenario, const Api& api);

/// Without the facts that only clutter a test of the call `subject`, unless one of `mutated` differs in them.
std::vector<Observation> facts_worth_stating(const ScenarioRun& run, const std::vector<Observation>& mutated,
                                             const Scenario& scenario, int subject, const Api& api);

/// How many calls gave null, or did not fill their buffer.
std::ptrdiff_t failures_in(const ScenarioRun& run, const Scenario& scenario, const Api& api);

/// Whether a test that states what the original gave would fail on the mutant, in a build without sanitizers.
bool tells_apart(const ScenarioRun& original, const ScenarioRun& mutated, const Scenario& scenario,
                 const Api& api);

/// Whether a run of the original ended in a way that the code is likely to blame for, and not the calls.
bool looks_like_bug(const ScenarioRun& run, const Scenario& scenario, const Api& api);

} // namespace cmutate::writer
