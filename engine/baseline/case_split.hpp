#pragma once

#include "engine/baseline/whole_tests.hpp"
#include "engine/ports/test_framework.hpp"

namespace cmutate {

/// Which tests are worth splitting. One that fails always is, for the cases in it that pass.
enum class Splitting { failing, reaching_mutants, all };

/// Splits the tests of known frameworks into cases, and runs each case alone. Those that then fail, though
/// the whole passes, stay in the whole.
void split_into_cases(SandboxPool& pool, const TestList& list, const BaselineOptions& options,
                      const TestFrameworks& frameworks, Splitting splitting, Baseline& baseline,
                      Observer& observer);

} // namespace cmutate
