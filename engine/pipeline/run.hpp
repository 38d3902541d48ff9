#pragma once

#include "engine/model/results.hpp"
#include "engine/pipeline/context.hpp"

// The whole job, and its first halves. The work folder must be locked.
namespace cmutate {

/// The mutants in scope, each exempt or pending.
Results list_mutants(const Context& context);

/// Also the tests that each would be given, and by which rule.
Results choose_tests(const Context& context);

/// Also the verdicts.
Results run_mutants(const Context& context);

} // namespace cmutate
