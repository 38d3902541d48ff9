#pragma once

#include "engine/ports/observer.hpp"
#include "engine/ports/test_driver.hpp"
#include "plugin/cli/verification/plain_copy.hpp"
#include "plugin/cli/verification/rules.hpp"

namespace cmutate {

/// Checks a report's verdicts the way a user would: edit, build, `ctest`. The work folder must be locked.
class Verifier {
public:
  /// Builds the project and runs the tests that `filter` chooses with no edit. Throws if none passes.
  Verifier(BuildSystem& build_system, const Results& report, TestFilter filter, const Settings& settings,
           Observer& observer);

  /// Only tests that one of the filters chooses count.
  VerdictCheck check(const ReportedMutant& reported, const std::vector<TestFilter>& filters);

private:
  std::vector<std::string> targets_for(const TestFilter& filter) const;
  /// Returns true if it found failing tests that were not known yet.
  bool run_baseline();
  std::vector<std::string> passing_tests(const std::vector<TestFilter>& filters) const;
  /// Empty if the test does not pass by itself.
  std::optional<double> seconds_alone(const Test& test);
  double timeout_for(double measured_seconds) const;

  Observation observe(const Attempt& attempt);
  std::optional<Observation> observe_killer(Attempt edit, const std::string& killer);
  Observation observe_all(Attempt edit, const std::vector<TestFilter>& filters, Verdict verdict);
  std::string obstacle_to(const TestUnit& killer, const std::vector<std::string>& tests) const;

  const Project& project_;
  const Results& report_;
  TestFilter filter_;
  const Settings& settings_;
  Observer& observer_;
  PlainCopy copy_;
  std::unique_ptr<TestDriver> driver_;
  std::unique_ptr<TestList> list_;

  std::set<std::string> failing_;
  /// The acts that confinement denies even with no edit.
  std::set<std::string> usual_denials_;
  double baseline_seconds_ = 0;
  /// What the build prints when it has nothing to do.
  std::string idle_build_output_;
  std::map<std::string, std::optional<double>> seconds_alone_;
};

} // namespace cmutate
