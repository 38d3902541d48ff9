#pragma once

#include "adapters/ctest/properties.hpp"
#include "engine/ports/test_driver.hpp"

#include <optional>
#include <string>
#include <vector>

// Lists a build's tests through `ctest --show-only`.
namespace cmutate {

/// The start of a `ctest` command: the configuration, the preset's environment, and CMutate's own tests
/// hidden.
Command bare_ctest_command(const Project& project, const Path& build_folder, const TestPreset& preset);

/// Ends a `ctest` command with what the preset passes on to each test.
void pass_arguments_to_tests(Command& command, const TestPreset& preset);

/// The tests that the preset chooses, with their fixtures, in the order by which CTest numbers them.
std::vector<ListedTest> list_tests(const Project& project, const Path& build_folder,
                                   const std::vector<BindMount>& mounts, const TestPreset& preset = {});

/// The same, with the caller running `ctest`.
std::vector<ListedTest> list_tests(const Project& project, const Path& build_folder, const RunCommand& run,
                                   const TestPreset& preset);

/// Like `list_tests`, but with each command as the project wrote it, even if its program does not exist.
std::vector<ListedTest> list_tests_as_written(const Project& project, const Path& build_folder,
                                              const std::vector<BindMount>& mounts,
                                              const TestPreset& preset = {});

// What CTest reads from a build folder but leaves out of its listing.

/// Whether `enable_testing()` is in force in this folder of a build.
bool testing_is_enabled(const Path& folder);

/// The folders of a build in which testing is enabled, parents first.
std::vector<Path> folders_with_testing(const Path& build_folder);

/// The scripts that may add tests when CTest starts, as test discovery does. CMutate's own is left out.
std::vector<Path> test_scripts(const Path& build_folder);

/// Whether a CTestCustom file makes CTest do more than run the tests.
bool has_test_hooks(const Path& build_folder);

/// The seconds that `include(CTest)` allows a test without a TIMEOUT.
std::optional<double> default_test_timeout(const Path& build_folder);

/// The project's CTEST_RESOURCE_SPEC_FILE.
std::optional<Path> resource_specification(const Path& build_folder);

} // namespace cmutate
