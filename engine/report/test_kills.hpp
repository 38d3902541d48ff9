#pragma once

#include "engine/model/results.hpp"

namespace cmutate {

/// A mutant's run stops at the first test that fails, so a test with no kills may well be able to kill.
struct TestKills {
  /// In the results that it was counted from.
  const TestUnit* test = nullptr;
  /// Timeouts included.
  std::size_t kills = 0;
  /// The mutants that it was chosen for, and the survivors among them.
  std::size_t covered = 0;
  std::size_t survivors = 0;
};

/// Most kills first; among equals, those that let most mutants survive. A test that was split into cases is
/// listed only if it was also used as a whole.
std::vector<TestKills> tests_by_kills(const Results& results);

} // namespace cmutate
