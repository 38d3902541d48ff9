#pragma once

#include "engine/execute/sandbox_runner.hpp"
#include "engine/ports/observer.hpp"

namespace cmutate {

struct BaselineOptions {
  LimitSettings limits;
  /// Whether to run the tests again, side by side, to find those that are flaky or disturb each other.
  bool repeats = true;
  bool may_fork = true;
  /// What an earlier baseline found, by test. These tests have proved steady, and are not repeated.
  std::map<std::size_t, KnownSuite> known;
};

/// Runs each chosen test whole, with no mutant on, and finds how it must be run: after which others, under
/// which lock, and whether by forking. Throws for a test that fails after a write was denied.
Baseline measure_whole_tests(SandboxPool& pool, const TestList& list, const BaselineOptions& options,
                             Observer& observer);

/// Adds the measurements of another run to the unit's.
void record_run(MeasuredUnit& unit, const TestRunResult& run);

} // namespace cmutate
