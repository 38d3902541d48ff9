#pragma once

#include "engine/baseline/measured_tests.hpp"
#include "engine/model/run_plan.hpp"

namespace cmutate {

/// The action for another value that was not seen to reach any result.
inline constexpr std::string_view check_the_change =
    "Check what that changes, or find an input for which it changes the outcome.";

/// What the explanations are measured on.
struct TestedBuild {
  const Project& project;
  const Inventory& inventory;
  const SingleBuild& build;
  const MeasuredTests& tests;
  /// The baseline's units with their places.
  const std::vector<TestUnit>& units;
};

/// One explanation for each job. Tests are run again, with tracing on, for at most so much CPU time. With
/// none, the explanations say what the baseline's probes have shown.
std::vector<Explanation> explain_survivors(std::span<const MutantJob* const> jobs, const TestedBuild& tested,
                                           const Settings& settings, double cpu_seconds, Observer& observer);

/// Sets the explanation's test and its place.
void place_in(Explanation& explanation, const TestUnit& unit);

/// "`Shapes.Big`".
std::string quoted_test(const TestUnit& unit);

} // namespace cmutate
