#pragma once

#include "engine/plan/measured_tests.hpp"

namespace cmutate {

/// The baseline's units, as reports name them. One whose framework gave no file and line gets the best that
/// can be found: its case in its program's sources, a plain program's `main`, its script, or else the line of
/// a build script that names it.
std::vector<TestUnit> placed_tests(const Project& project, const ShadowBuild& shadow,
                                   const MeasuredTests& measured_tests, const TestFrameworks& frameworks);

} // namespace cmutate
