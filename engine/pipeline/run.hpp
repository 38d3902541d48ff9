#pragma once

#include "engine/model/results.hpp"
#include "engine/pipeline/context.hpp"

// The whole job, and its first halves. The work folder must be locked.
namespace cmutate {

/// The mutants in scope, each exempt or pending.
Results list_mutants(const RunContext& context);

/// Also the tests that each would be given, and by which rule.
Results choose_tests(const RunContext& context);

struct RunOutcome {
  /// Of this run's scope alone.
  Results results;
  /// The files written, which also hold what is still true of earlier runs.
  std::vector<Path> reports;
};

/// Also the verdicts, which go to the history and the reports as they come. The reports folder must be locked
/// too.
RunOutcome run_mutants(const RunContext& context);

} // namespace cmutate
