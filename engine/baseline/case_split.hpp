#pragma once

#include "engine/baseline/whole_tests.hpp"
#include "engine/ports/test_framework.hpp"

namespace cmutate {

/// Which tests to split. A failing test always is, so that its passing cases can kill.
enum class Splitting { failing, reaching_mutants, all };

/// Splits the tests of known frameworks into cases, and runs each case alone. A case that fails alone, though
/// the whole test passes, runs only as part of the whole.
void split_into_cases(SandboxPool& pool, const TestList& list, const BaselineOptions& options,
                      const TestFrameworks& frameworks, Splitting splitting, Baseline& baseline,
                      Observer& observer);

} // namespace cmutate
