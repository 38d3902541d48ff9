#pragma once

#include "adapters/ctest/listing.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Running tests through the real `ctest`, where CMutate's own rules are to be checked or will not do.
namespace cmutate {

struct CTestRun {
  /// The top of the build to test: the project's, or a copy of it.
  Path build_folder;
  /// Exact names. With none, all the preset's tests run. The fixtures of those that run always run with them.
  std::vector<std::string> only;
  std::vector<std::string> except;
  bool stop_on_failure = false;
  /// In seconds, for tests that have no TIMEOUT of their own.
  std::optional<double> timeout;
  /// Its paths must lead into `build_folder`.
  TestPreset preset;
};

/// The `ctest` command for a run. Call it after building: it lists the tests under `mounts`, and writes the
/// selection into the `Testing` folder. Throws if none of the tests exists.
Command ctest_command(const Project& project, const CTestRun& run, const std::vector<BindMount>& mounts = {});

/// The same for a caller that has CTest's list with no filter, and leaves the build folder as it is.
Command ctest_command_among(const Project& project, const CTestRun& run,
                            const std::vector<std::string>& all_names);

struct CTestFailures {
  /// The tests that failed, crashed or could not be run.
  std::vector<std::string> failed;
  std::vector<std::string> timed_out;
  std::vector<std::string> skipped;
};

/// Parses the output of a `ctest_command`.
CTestFailures read_ctest_failures(std::string_view output);

} // namespace cmutate
