#pragma once

#include "engine/baseline/measured_tests.hpp"

namespace cmutate {

/// Sets `reached_around` for the uncovered mutants. The results must be those of the inventory's scope.
void note_reached_code(Results& results, const Inventory& inventory, const Schemata& schemata,
                       const Baseline& baseline);

} // namespace cmutate
