#pragma once

#include "adapters/ctest/listing.hpp"

#include <optional>

namespace cmutate {

/// The preset's variables, then what CTest sets for every test, then the test's ENVIRONMENT, then its
/// ENVIRONMENT_MODIFICATION. Empty if a modification is invalid, for which CTest fails the test unrun.
std::optional<EnvironmentChanges> test_environment(const Project& project, const ListedTest& test,
                                                   const TestPreset& preset = {});

} // namespace cmutate
