#pragma once

#include "engine/writer/search/driver_process.hpp"

namespace cmutate::writer {

/// Each completes "a test of it would".
using Flaws = std::vector<std::string_view>;

/// By call, whether it has thrown or its result says that it has failed.
std::vector<bool> failed_calls(const Scenario& scenario, const ScenarioRun& run, const Api& api);

/// The ways in which the calls use the code as nobody would, as far as their names and their run on the
/// original tell. `error` is the call that leaves its object in a state of error, or -1.
Flaws misuse_by_calls(const Scenario& scenario, const ScenarioRun& run, int error, const Api& api);

} // namespace cmutate::writer
