#pragma once

#include "engine/mutants/analysis/planner.hpp"

namespace cmutate {

/// Drops the sites in `#if` branches that libclang took and the project's compiler does not. Runs that
/// compiler's preprocessor, but only if some site lies under a condition that the two may answer differently.
void drop_unseen_branches(UnitFindings& findings, const Unit& unit, SourceStore& store);

} // namespace cmutate
