#pragma once

#include "engine/mutants/analysis/planner.hpp"

namespace cmutate {

/// Parses a unit and applies the operators to it. Thread-safe.
UnitFindings search_unit(const Unit& unit, const MutationSettings& mutation, SourceStore& store);

} // namespace cmutate
