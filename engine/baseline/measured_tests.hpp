#pragma once

#include "engine/baseline/whole_tests.hpp"
#include "engine/reuse/fingerprints.hpp"
#include "engine/select/choice/line_map.hpp"

namespace cmutate {

/// The tests of the single build, measured and ready to run.
struct MeasuredTests {
  std::unique_ptr<TestList> list;
  std::unique_ptr<SandboxPool> pool;
  Baseline baseline;
  std::unique_ptr<BuildGraph> graph;
  std::unique_ptr<Fingerprints> fingerprints;
  /// Set if some subject uses `--targeting coverage`.
  std::optional<LineMap> lines;
};

/// Measures the baseline. Warns of tests that fail or are flaky, and throws if none passes. If a test fails
/// only because the switches are in the build, it takes them out of the files at fault, and builds again.
MeasuredTests measure_tests(const Request& request, const Tools& tools, const Inventory& inventory,
                            SingleBuild& build, Observer& observer);

} // namespace cmutate
