#pragma once

#include "engine/support/files.hpp"

#include <optional>
#include <vector>

// What CTest reads from a build folder but leaves out of its list of tests.
namespace cmutate {

/// Whether `enable_testing()` is in force in this folder of a build.
bool testing_is_enabled(const Path& folder);

/// Those folders of a build, the top included, parents first.
std::vector<Path> folders_with_testing(const Path& build_folder);

/// The scripts that may add tests when CTest starts, as test discovery does. CMutate's own is left out.
std::vector<Path> test_scripts(const Path& build_folder);

/// The seconds that `include(CTest)` allows a test without a TIMEOUT.
std::optional<double> default_test_timeout(const Path& build_folder);

/// The project's CTEST_RESOURCE_SPEC_FILE.
std::optional<Path> resource_specification(const Path& build_folder);

} // namespace cmutate
