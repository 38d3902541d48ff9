#pragma once

#include "engine/model/results.hpp"
#include "engine/ports/run_context.hpp"

// A run, and the two commands that stop part of the way. The work folder must be locked.
namespace cmutate {

/// The mutants in scope, each exempt or pending.
Results list_mutants(const RunContext& given);

/// Also the tests that each would be given, and by which rule.
Results choose_tests(const RunContext& given);

struct RunOutcome {
  /// Of this run's scope alone.
  Results results;
  /// The files written, which also hold what is still true of earlier runs.
  std::vector<Path> reports;
};

/// Also the verdicts, which go to the history and the reports as they come. The reports folder must be locked
/// too.
RunOutcome run_mutants(const RunContext& given);

} // namespace cmutate
