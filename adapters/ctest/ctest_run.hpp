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
  /// With its paths leading into that build.
  TestPreset preset;
};

/// Call it after building: it lists the tests, with these mounts, and writes the choice into the `Testing`
/// folder. Throws if none of them exists.
Command ctest_command(const Project& project, const CTestRun& run, const std::vector<BindMount>& mounts = {});

struct CTestFailures {
  /// Those that failed, crashed or could not be run.
  std::vector<std::string> failed;
  std::vector<std::string> timed_out;
};

/// From the output of that command.
CTestFailures read_ctest_failures(std::string_view output);

} // namespace cmutate
