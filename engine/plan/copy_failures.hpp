#pragma once

#include "engine/build/tree/build_tree.hpp"
#include "engine/execute/test_runner.hpp"

namespace cmutate {

/// Runs the tests that fail in the copy in the user's own build folder too, confined so that they change
/// nothing there. For each that passes there, it gives a message with the copy's real paths.
std::vector<std::string> failures_of_the_copy(const RunContext& context, const BuildTree& build_tree,
                                              const TestRunner& runner);

} // namespace cmutate
