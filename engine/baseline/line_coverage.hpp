#pragma once

#include "engine/baseline/measured_tests.hpp"

namespace cmutate {

/// Builds the project once more, with the compiler's coverage on, and runs each unit of the baseline in that
/// build.
LineMap measure_lines(const Settings& settings, const Tools& tools, const Inventory& inventory,
                      const WantedTests& wanted, const MeasuredTests& tests, Observer& observer);

} // namespace cmutate
