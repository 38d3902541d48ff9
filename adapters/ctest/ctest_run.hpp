#pragma once

#include "engine/model/command.hpp"
#include "engine/model/preset.hpp"
#include "engine/model/project.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Running tests through the real `ctest`, to check verdicts by something other than CMutate's own rules.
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

struct CTestFailures {
  /// The tests that failed, crashed or could not be run.
  std::vector<std::string> failed;
  std::vector<std::string> timed_out;
};

/// Parses the output of a `ctest_command`.
CTestFailures read_ctest_failures(std::string_view output);

} // namespace cmutate
