#pragma once

#include "engine/model/settings.hpp"
#include "engine/model/test.hpp"
#include "engine/ports/shadow_build.hpp"

#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace cmutate {

/// What the driver itself reported of a run of some tests. Those that it does not name have passed.
struct DriverReport {
  /// By name. A test that timed out is among both.
  std::map<std::string, Outcome> outcomes;
  std::set<std::string> timed_out;
};

/// Runs a command in the copy.
using RunCommand = std::function<ProcessResult(const Command&)>;

/// The tests of one build, with the rules that decide whether they pass.
class TestList {
public:
  virtual ~TestList() = default;

  /// In the order in which the driver runs them, without the disabled ones and CMutate's own.
  virtual const std::vector<Test>& tests() const = 0;

  /// Files that must exist when the test starts, or it fails unrun.
  virtual std::vector<Path> required_files(std::size_t test) const = 0;
  /// What the driver would make of this run of the test. Safe on any thread.
  virtual Outcome outcome(std::size_t test, const ProcessResult& result) const = 0;
  /// Whether the driver would run the test again after so many runs, of which this was the last.
  virtual bool repeats(std::size_t /*test*/, const ProcessResult& /*result*/, unsigned /*runs*/) const {
    return false;
  }

  /// The command with which the driver itself runs these tests, in its order and with its hooks.
  virtual Command driver_command(std::span<const std::size_t> tests) const = 0;
  /// The same for a build whose programs may list other cases now. It also runs the chosen tests that are
  /// new.
  virtual Command driver_command_with_new_tests(std::span<const std::size_t> tests,
                                                const RunCommand& /*run*/) const {
    return driver_command(tests);
  }
  /// Nothing if the driver failed without blaming a test, as when a hook fails.
  virtual std::optional<DriverReport> read_driver_run(const ProcessResult& result) const = 0;
};

/// The program that lists and runs the project's tests.
class TestDriver {
public:
  virtual ~TestDriver() = default;

  /// Before anything is built: the targets that the chosen tests need. Empty if they need the default ones,
  /// or that cannot be known; "all" among them stands for the default ones. Throws if the project has no
  /// test, or the filter is sure to choose none.
  virtual std::vector<std::string> targets_needed(const ShadowBuild& build, const WantedTests& wanted) = 0;
  /// After the build. Throws if no test is chosen, unless `used_targets` may have kept their programs
  /// from being built.
  std::unique_ptr<TestList> list(const ShadowBuild& build, const WantedTests& wanted) {
    return list_with_inputs(build, wanted, build.inputs_by_target());
  }
  /// The same, for a caller that has the build's `inputs_by_target`, which are slow to read.
  virtual std::unique_ptr<TestList> list_with_inputs(const ShadowBuild& build, const WantedTests& wanted,
                                                     std::map<std::string, std::set<Path>> inputs) = 0;
  /// Whether a pattern, as filters have them, matches a test's name. Throws if it is no valid pattern.
  virtual bool matches(const std::string& pattern, const std::string& name) const = 0;
  /// Whether a filter chooses a test of that list.
  virtual bool chooses(const TestFilter& filter, const TestList& list, std::size_t test) const = 0;
};

} // namespace cmutate
