#pragma once

#include "engine/mutants/analysis/planner.hpp"

namespace cmutate {

/// Parses a unit and applies the operators to it. Thread-safe.
UnitFindings search_unit(const Unit& unit, const MutationSettings& mutation, SourceStore& store);

/// Drops the sites in `#if` branches that libclang takes and the project's compiler does not. Runs that
/// compiler's preprocessor only if some site lies under a condition that depends on the compiler.
void drop_inactive_branches(UnitFindings& findings, const Unit& unit, SourceStore& store);

} // namespace cmutate
