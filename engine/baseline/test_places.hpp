#pragma once

#include "engine/baseline/measured_tests.hpp"

namespace cmutate {

/// The baseline's units, as reports name them. A unit whose framework gave no file and line gets the best
/// place to be found: its case in its program's sources, a plain program's `main`, its script, or else the
/// line of a build script that names it.
std::vector<TestUnit> placed_tests(const Project& project, const ShadowBuild& shadow,
                                   const MeasuredTests& tests, const TestFrameworks& frameworks);

} // namespace cmutate
