#pragma once

#include "engine/baseline/whole_tests.hpp"

namespace cmutate {

/// Has the real test driver run the tests with no mutant on, and compares that with CMutate's own runs. A
/// test that ends or runs otherwise is left to the driver from then on. Code that tests reach only after each
/// other is added to their reach.
void check_against_driver(SandboxPool& pool, const TestList& list, const BaselineOptions& options,
                          Baseline& baseline, Observer& observer);

} // namespace cmutate
