#pragma once

#include "engine/writer/calls/search_job.hpp"
#include "engine/writer/search/review.hpp"

namespace cmutate::writer {

/// The scenario in each round of its loop, in all of which its call fails cleanly and in the same way. Empty
/// if there is no such loop of two rounds or more.
std::vector<Scenario> rounds_of(const Scenario& scenario, const Api& api, const Reviewer::Runner& run);

/// The scenario's calls with the first allocation whose failure makes them leak or crash, as they do not when
/// none fails. The `failure` is empty if that need not be a bug, as with `abort`.
std::optional<CrashingScenario> fault_at_an_allocation(const Scenario& scenario, const Api& api,
                                                       const Reviewer::Runner& run);

/// "null pointer when an allocation fails", if one is made to fail in that call.
std::string with_failed_allocation(const std::string& failure, const Scenario& scenario, std::size_t call,
                                   const Api& api);

} // namespace cmutate::writer
