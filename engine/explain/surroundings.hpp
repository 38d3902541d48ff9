#pragma once

#include "engine/explain/survivors.hpp"

#include <span>

namespace cmutate {

/// Where another value was not seen to reach any result, only the code around the edit says what to check,
/// and whether an assertion could see it at all. There is one explanation for each survivor.
void advise_from_surroundings(std::span<const Survivor> survivors, std::span<Explanation> explanations);

} // namespace cmutate
