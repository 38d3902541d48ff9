#pragma once

#include "engine/model/probes.hpp"
#include "engine/model/results.hpp"
#include "engine/model/test.hpp"

#include <optional>
#include <set>
#include <vector>

// What the tests do with no mutant on.
namespace cmutate {

class TestFramework;

enum class Health { good, failing, flaky };

struct Cost {
  double wall_seconds = 0;
  double cpu_seconds = 0;
  std::uint64_t memory_bytes = 0;
};

struct MeasuredUnit {
  TestUnit description;
  /// The index of its test, and of that test's suite.
  std::size_t test = 0;
  /// Set if it runs as a part of its test, rather than as all of it.
  std::optional<TestCase> part;
  Health health = Health::good;
  /// Whether it took the same path through the code each time. If not, a single run proves little.
  bool steady = true;
  bool writes_to_tree = false;
  /// The most that any of its runs took, fixtures included.
  Cost cost;
  Reach reach;
  std::vector<CounterUse> counts;
  /// Whether it writes outside the copy where no overlay takes that, and so runs with stand-in files.
  bool needs_stand_ins = false;
  /// The texts of its `OutsideAct`s. A mutant may reach these addresses too, and the denials explain no
  /// failure.
  std::set<std::string> outside_acts;
};

/// A test and the units that it consists of.
struct Suite {
  /// Empty for a test that was not chosen.
  std::optional<UnitIndex> whole;
  /// The cases that can run alone. Empty if the test stays whole.
  std::vector<UnitIndex> cases;
  /// Whether other cases pass only within the whole.
  bool has_bound_cases = false;
  const TestFramework* framework = nullptr;
  /// The tests that it passes only after, though no fixture says so.
  std::vector<std::size_t> predecessors;
  /// Whether it uses something that workers share, such as a port or a fixed name in /tmp.
  bool needs_common_lock = false;
  bool skipped = false;
  bool forks = false;
  /// For a suite that forks, what its program does before `main`: the units' own figures lack it.
  Reach startup_reach;
  std::vector<CounterUse> startup_counts;
  /// How it failed, with the end of its output.
  std::string failure;
};

/// What an earlier baseline found of a healthy test, as far as that still holds.
struct KnownSuite {
  Suite suite;
  /// Set if nothing that the test runs has changed. Then `cases` are all of them.
  std::optional<MeasuredUnit> whole;
  std::vector<MeasuredUnit> cases;
};

struct Baseline {
  /// One for each test of the list.
  std::vector<Suite> suites;
  std::vector<MeasuredUnit> units;
};

} // namespace cmutate
