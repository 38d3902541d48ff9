#pragma once

#include "engine/writer/search/review.hpp"

namespace cmutate::writer {

/// The scenario in each round of its loop, in all of which its call fails cleanly and in the same way. Empty
/// if there is no such loop of two rounds or more.
std::vector<Scenario> rounds_of(const Scenario& scenario, const Api& api, const Reviewer::Runner& run);

} // namespace cmutate::writer
