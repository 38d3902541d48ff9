#pragma once

#include <atomic>

namespace cmutate {

/// What the runs of mutants have shown of a unit, beyond the baseline. Workers share it.
struct UnitRecord {
  /// Its passes, and its failures that a second run bore out.
  std::atomic<unsigned> consistent_runs = 0;
  /// It has given two outcomes for one mutant.
  std::atomic<bool> doubtful = false;
  /// It has failed with no mutant to blame.
  std::atomic<bool> flaky = false;
};

} // namespace cmutate
