#pragma once

#include "engine/model/request.hpp"
#include "engine/model/results.hpp"
#include "engine/ports/observer.hpp"
#include "engine/ports/tools.hpp"

// A run, and the two commands that stop part of the way. The work folder must be locked.
namespace cmutate {

struct RunOutcome {
  /// The results of this run's scope alone.
  Results results;
  /// The report files written. They also hold the earlier results that still hold.
  std::vector<Path> reports;
};

/// Tests the mutants in scope, and stores and reports the verdicts. The reports folder must be locked too.
RunOutcome run_mutants(const Request& request, const Tools& tools, Observer& observer);

/// The mutants in scope, each exempt or pending.
Results list_mutants(const Request& request, const Tools& tools, Observer& observer);

/// The mutants in scope, with the tests that each would be given.
Results list_chosen_tests(const Request& request, const Tools& tools, Observer& observer);

} // namespace cmutate
