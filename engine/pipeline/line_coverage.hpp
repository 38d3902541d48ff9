#pragma once

#include "engine/pipeline/bench.hpp"
#include "engine/selection/line_map.hpp"

namespace cmutate {

/// Builds the project once more, with the compiler's coverage on, and runs each unit of the baseline in that
/// build.
LineMap measure_lines(const RunContext& context, const Inventory& inventory, const WantedTests& wanted,
                      const Bench& bench);

} // namespace cmutate
