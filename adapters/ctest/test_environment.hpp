#pragma once

#include "adapters/ctest/listing.hpp"

#include <optional>

namespace cmutate {

/// What CTest sets for every test, then the test's ENVIRONMENT, then its ENVIRONMENT_MODIFICATION. Empty if a
/// modification is invalid, for which CTest fails the test unrun.
std::optional<EnvironmentChanges> test_environment(const Project& project, const ListedTest& test);

} // namespace cmutate
