#pragma once

#include "engine/baseline/measured_tests.hpp"

namespace cmutate {

/// For a split build, whose baseline was measured without switches. Cuts the switches into parts that build
/// and pass the tests, and adds what the tests reach in each to the baseline. Leaves the build as it was.
void measure_parts(const Tools& tools, const Inventory& inventory, const BaselineOptions& options,
                   SingleBuild& build, MeasuredTests& tests, Observer& observer);

} // namespace cmutate
