#pragma once

#include "engine/execution/candidate.hpp"
#include "engine/execution/trial.hpp"
#include "engine/ports/observer.hpp"

#include <span>

namespace cmutate {

/// Indices of candidates, in order.
using Hand = std::vector<std::size_t>;

/// Splits the chosen candidates into at most `count` hands of similar measured cost, none empty. No lock
/// reaches from task to task, so all whose tests take one are in the same hand.
std::vector<Hand> deal(std::span<const Candidate> candidates, const Hand& chosen, unsigned count,
                       const TrialRunner& runner, Observer& observer);

} // namespace cmutate
