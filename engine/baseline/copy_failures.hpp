#pragma once

#include "engine/build/tree/build_tree.hpp"
#include "engine/model/baseline.hpp"

namespace cmutate {

/// Finds the tests that fail only in the copy, by running the failing ones in the user's own build folder,
/// confined so that they change nothing there. Returns a message for each.
std::vector<std::string> failures_of_the_copy(const BuildTree& build_tree, const Project& project,
                                              const TestList& list, const Baseline& baseline,
                                              const SandboxPool& pool, const LimitSettings& limits);

} // namespace cmutate
