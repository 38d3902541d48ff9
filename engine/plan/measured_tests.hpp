#pragma once

#include "engine/baseline/whole_tests.hpp"
#include "engine/reuse/dependents.hpp"
#include "engine/reuse/fingerprints.hpp"

namespace cmutate {

/// The tests of the single build, measured and ready to run.
struct MeasuredTests {
  std::unique_ptr<TestList> list;
  std::unique_ptr<SandboxPool> pool;
  Baseline baseline;
  std::unique_ptr<Dependents> dependents;
  std::unique_ptr<Fingerprints> fingerprints;
};

/// Warns of the tests that fail or flake, and throws if none passes. Where a test fails only because the
/// mutants are in the build, it takes the files at fault out, and builds again.
MeasuredTests measure_tests(const RunContext& context, const Inventory& inventory, SingleBuild& build);

} // namespace cmutate
