#pragma once

#include "engine/plan/measured_tests.hpp"
#include "engine/select/selection/line_map.hpp"

namespace cmutate {

/// Builds the project once more, with the compiler's coverage on, and runs each unit of the baseline in that
/// build.
LineMap measure_lines(const RunContext& context, const Inventory& inventory, const WantedTests& wanted,
                      const MeasuredTests& measured_tests);

} // namespace cmutate
