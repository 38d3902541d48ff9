#pragma once

#include "engine/ports/observer.hpp"
#include "engine/ports/shadow_build.hpp"
#include "engine/support/error.hpp"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace cmutate {

/// Which build folder the user means, as the command line tells it.
struct BuildRequest {
  /// The default is the first of: the named preset's folder, the current folder if it is a build folder, the
  /// folder that a preset has configured, and `build`.
  std::optional<Path> build_dir;
  /// `preset` may name a preset of any kind. An empty name is inferred.
  std::string preset;
  std::string build_preset;
  std::string test_preset;
  /// Cache entries as `-D` takes them, such as "NAME=VALUE".
  std::vector<std::string> definitions;
  /// Which configuration of a multi-config build; empty for Debug, or else the first.
  std::string configuration;
  /// Command lines that the copies get as further tests.
  std::vector<std::string> test_commands;

  bool names_preset() const { return !preset.empty() || !build_preset.empty() || !test_preset.empty(); }
};

struct BuildLocation {
  Path source_root;
  Path build_root;
};

struct NotConfigured : Error {
  using Error::Error;
};

/// Finds a configured build folder, and runs and writes nothing. Throws `NotConfigured` if there is none.
BuildLocation locate_build(const BuildRequest& request);

/// Like `locate_build`, but first configures the folder if it does not exist or lacks what the request
/// defines.
BuildLocation ensure_build(const BuildRequest& request, Observer& observer);

/// Calls `ensure_build` and reads the project from a separate configured copy, so it is safe while another
/// CMutate runs. Lock `work_folder()` before opening a shadow build. The observer must outlive the result.
std::unique_ptr<BuildSystem> open_cmake_project(const BuildRequest& request, Observer& observer);

/// Opens the project and shadow builds of a CMutate that runs on another machine, as they are. Takes no lock,
/// and never copies, configures or builds.
std::unique_ptr<BuildSystem> attach_cmake_project(const BuildRequest& request);

/// The folder that holds the work folders of all configurations, links followed. It may not exist.
Path work_root(const BuildLocation& location);

/// Deletes a `work_root`, and the copies that were placed outside it to get a short path.
void remove_work_root(const Path& folder);

/// Adds the `mutate` targets and the mutation tests to a configured build folder whose project does not call
/// the CMake module itself.
void enable_cmake_module(const BuildLocation& location, const BuildRequest& request = {});

} // namespace cmutate
