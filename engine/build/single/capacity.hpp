#pragma once

#include "engine/model/probes.hpp"

// What one run can hold. Past it, these throw.
namespace cmutate {

void require_room_in_build(ProbeCounts probes);

/// A pair is a mutant and a test that is chosen for it. They are what memory grows with.
void require_room_for_pairs(std::uint64_t pairs, std::uint64_t memory_bytes);

} // namespace cmutate
