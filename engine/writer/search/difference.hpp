#pragma once

#include "engine/writer/search/driver_process.hpp"

namespace cmutate::writer {

/// Whether a test that states what the original gave would fail on the mutant, in a build without sanitizers.
bool tells_apart(const ScenarioRun& original, const ScenarioRun& mutated);

/// Whether a run of the original ended in a way that the code is likely to blame for, and not the calls.
bool looks_like_bug(const ScenarioRun& run, const Scenario& scenario, const Api& api);

} // namespace cmutate::writer
