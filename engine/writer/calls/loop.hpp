#pragma once

#include "engine/writer/calls/scenario.hpp"

#include <optional>

// A test of a failure can be a loop: over every size of a buffer that is too small, or over the allocations
// of a call, each of which fails in turn.
namespace cmutate::writer {

/// The number that counts the rounds of such a loop from 0.
struct LoopCounter {
  int call = 0;
  std::size_t argument = 0;
  /// The position of the buffer whose length it is, or -1 for a count of allocations.
  int buffer = -1;
};

/// Empty unless the scenario makes an allocation fail, or ends in a call that fills a buffer.
std::optional<LoopCounter> loop_counter(const Scenario& scenario, const Api& api);

/// A buffer gets as many bytes as there are rounds.
Scenario in_round(Scenario scenario, const LoopCounter& counter, int round, int rounds);

} // namespace cmutate::writer
