#pragma once

#include "engine/model/trace.hpp"

#include <span>

namespace cmutate {

/// One call that returned another value with a mutant on.
struct ResultDifference {
  TracedReturn usual;
  TracedReturn mutated;
};

/// For each place in a caller, the first call whose result differs, in the mutated run's order.
std::vector<ResultDifference> result_differences(std::span<const TracedReturn> usual,
                                                 std::span<const TracedReturn> mutated);

/// Drops the differences at places that one run has called more often, where the calls may be out of step.
void drop_misaligned(std::vector<ResultDifference>& differences, std::span<const TracedReturn> usual,
                     std::span<const TracedReturn> mutated);

/// Drops the differences at places where two runs without the mutant differ too, as with a time or an
/// address.
void drop_unsteady(std::vector<ResultDifference>& differences, std::span<const TracedReturn> usual,
                   std::span<const TracedReturn> again);

} // namespace cmutate
