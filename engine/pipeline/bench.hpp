#pragma once

#include "engine/execution/baseline.hpp"
#include "engine/pipeline/single_build.hpp"

namespace cmutate {

/// The tests of the single build, measured and ready to run.
struct Bench {
  std::unique_ptr<TestList> list;
  std::unique_ptr<SandboxPool> pool;
  Baseline baseline;
};

/// Warns of the tests that fail or flake, and throws if none passes. Where a test fails only because the
/// mutants are in the build, it takes the files at fault out, and builds again.
Bench set_up_bench(const Context& context, const Inventory& inventory, SingleBuild& build);

} // namespace cmutate
