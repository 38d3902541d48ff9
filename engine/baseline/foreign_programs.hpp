#pragma once

#include "engine/baseline/measured_tests.hpp"

namespace cmutate {

/// If no test has passed, and a test's program cannot run on this machine, throws an error that says why.
void require_runnable_programs(const MeasuredTests& tests);

} // namespace cmutate
