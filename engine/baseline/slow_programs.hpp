#pragma once

#include "engine/baseline/measured_tests.hpp"
#include "engine/baseline/whole_tests.hpp"

// Tests of no known framework run whole, and to their end, for every mutant. Where that is slow, probes in
// their code split them into functions, or stop them at their first failure.
namespace cmutate {

/// Adds probes to the programs that need them, or removes probes that break a test. True if the build has to
/// be made and measured again.
bool update_test_probes(SingleBuild& build, const MeasuredTests& tests, const TestFrameworks& frameworks);

/// Finds for each test a variable that records its failures: one that is not touched with no mutant on, and
/// fails the test if it is touched at the first check, or at the last.
void find_failure_records(const TestProbes& probes, const BaselineOptions& options, MeasuredTests& tests);

} // namespace cmutate
