#pragma once

#include "engine/model/probes.hpp"
#include "engine/model/results.hpp"
#include "engine/model/test.hpp"

#include <functional>
#include <optional>
#include <set>
#include <vector>

// The baseline is what the tests do with no mutant on. It is measured in units: whole tests, and their cases.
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
  /// The index of the unit's test in the test list, and in `Baseline::suites`.
  std::size_t test = 0;
  /// Set if the unit is one case of its test.
  std::optional<TestCase> test_case;
  Health health = Health::good;
  /// True if every run took the same path through the code. Otherwise a single run proves little.
  bool steady = true;
  /// True if a run asked for the time in seconds, which may be its seed.
  bool reads_clock = false;
  bool writes_to_tree = false;
  /// The most that any run took, fixtures included.
  Cost cost;
  Reach reach;
  std::vector<CounterUse> counts;
  /// True if the unit writes outside the copy where no overlay catches that, and so needs stand-in files.
  bool needs_stand_ins = false;
  /// The texts of the unit's `OutsideAccess`s. A mutant may reach these addresses too, and these denials do
  /// not explain a failure.
  std::set<std::string> outside_accesses;
  RunInputs inputs;
};

/// A test and the units that it consists of.
struct Suite {
  /// The unit that runs all of the test. Empty for a test that was not chosen.
  std::optional<UnitIndex> whole;
  /// The cases that can run alone. Empty if the test is not split.
  std::vector<UnitIndex> cases;
  /// True if the test has further cases that pass only as part of the whole.
  bool has_dependent_cases = false;
  const TestFramework* framework = nullptr;
  /// The tests that must run first for this one to pass, though no fixture says so.
  std::vector<std::size_t> predecessors;
  /// True if the test uses something that workers share, such as a port or a fixed name in /tmp.
  bool needs_common_lock = false;
  bool skipped = false;
  /// True if the test hangs with no mutant on.
  bool hangs = false;
  /// True if the test driver itself runs the test, because CMutate cannot run it in the same way.
  bool by_driver = false;
  /// True if the test leaves files that later tests could read.
  bool leaves_files = false;
  /// True if the test may reach further code when it runs after the others. Its reach includes that code.
  bool depends_on_order = false;
  /// For a discovered test: an index into `Baseline::case_lists`.
  std::optional<std::size_t> case_list;
  /// The id of a variable in which the test records failures, if one such record was shown to fail it. Else
  /// 0.
  std::uint32_t failure_record = 0;
  /// True if runs of the test can be forked from a process that waits at `main`.
  bool forks = false;
  /// What a forked test's program does before `main`. The units' own figures leave that out.
  Reach startup_reach;
  std::vector<CounterUse> startup_counts;
  /// How the test failed, with the end of its output.
  std::string failure;
  /// How the test failed, without its output. Set only if confinement had denied it something.
  std::string failure_after_denial;
};

/// The part of an earlier baseline of a healthy test that still holds.
struct KnownSuite {
  Suite suite;
  /// Set if nothing that the test runs has changed. Then `cases` is complete.
  std::optional<MeasuredUnit> whole;
  std::vector<MeasuredUnit> cases;
};

/// The cases of a program from which the driver makes a test for each case.
struct CaseList {
  /// The cases' names, a line each.
  std::string names;
  /// What the program reaches while it lists them.
  Reach reach;
};

struct Baseline {
  /// One for each test of the list.
  std::vector<Suite> suites;
  std::vector<MeasuredUnit> units;
  std::vector<CaseList> case_lists;
};

/// The test with its fixtures and predecessors, in the order in which they run.
std::vector<std::size_t> steps_for(const std::vector<Test>& tests, const Baseline& baseline,
                                   std::size_t test);
/// True if one of those steps can only be run by the test driver.
bool needs_driver(const std::vector<Test>& tests, const Baseline& baseline, std::size_t test);
/// The targets that those steps need built. Empty if they need all.
std::vector<std::string> targets_for(const std::vector<Test>& tests, const Baseline& baseline,
                                     std::size_t test);

/// The units that stand for all of a test: the whole if it is healthy or not split, else its cases.
std::vector<UnitIndex> all_of_suite(const Baseline& baseline, const Suite& suite);
/// `all_of_suite` for each chosen test for which `is_wanted` holds.
std::vector<UnitIndex> all_of_suites(const Baseline& baseline,
                                     const std::function<bool(std::size_t test)>& is_wanted);
/// Drops a whole test if some of its cases are among the units too, unless it has dependent cases.
std::vector<UnitIndex> without_repeats(const Baseline& baseline, std::vector<UnitIndex> units);

} // namespace cmutate
