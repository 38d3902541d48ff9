#pragma once

#include "engine/plan/targeting.hpp"
#include "engine/run/phases.hpp"

namespace cmutate {

/// The single build, its measured tests, and the choice of tests for each mutant.
struct PreparedTests {
  /// Builds and measures, and adds the tests and the work done to the results.
  PreparedTests(const RunContext& context, const Inventory& inventory, PhaseClock& clock, Results& results);

  SingleBuild build;
  MeasuredTests tests;
  Targeter targeter;
};

} // namespace cmutate
