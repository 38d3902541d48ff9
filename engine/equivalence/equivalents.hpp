#pragma once

#include "engine/build/single/single_build.hpp"
#include "engine/store/results/run_results.hpp"

namespace cmutate {

/// Of the survivors whose settings ask for it, marks those as equivalent that compile to the original's
/// object code. It leaves out headers, inline functions, templates and sources that others include: a new
/// caller could tell those apart.
void detect_equivalents(const RunContext& context, const Inventory& inventory, const SingleBuild& build,
                        RunResults& run_results);

} // namespace cmutate
