#pragma once

#include "engine/mutants/analysis/planner.hpp"

namespace cmutate {

/// Parses a unit, searches it and frees it. Safe on any thread.
UnitFindings search_unit(const Unit& unit, const MutationSettings& mutation, SourceStore& store);

} // namespace cmutate
