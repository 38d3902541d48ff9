#pragma once

#include "engine/execution/baseline.hpp"
#include "engine/pipeline/dependents.hpp"
#include "engine/pipeline/fingerprints.hpp"

namespace cmutate {

/// The tests of the single build, measured and ready to run.
struct Bench {
  std::unique_ptr<TestList> list;
  std::unique_ptr<SandboxPool> pool;
  Baseline baseline;
  std::unique_ptr<Dependents> dependents;
  std::unique_ptr<Fingerprints> prints;
};

/// Warns of the tests that fail or flake, and throws if none passes. Where a test fails only because the
/// mutants are in the build, it takes the files at fault out, and builds again.
Bench set_up_bench(const RunContext& context, const Inventory& inventory, SingleBuild& build);

} // namespace cmutate
