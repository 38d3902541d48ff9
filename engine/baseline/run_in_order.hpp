#pragma once

#include "engine/execute/test_runner.hpp"

#include <set>

namespace cmutate {

/// Runs these tests as their driver would: once each, in order, amid the files and processes that the earlier
/// ones leave. Returns those that do not fail.
std::set<std::size_t> run_in_order(const TestRunner& runner, std::span<const std::size_t> tests,
                                   const LimitSettings& settings);

} // namespace cmutate
