#pragma once

#include "adapters/cmake/copy/plan.hpp"
#include "adapters/cmake/project/code_model.hpp"
#include "adapters/cmake/project/copied_sources.hpp"

#include <map>
#include <string>

namespace cmutate::cmake {

/// What configuring the project tells. It is read from a copy that is never edited or built, because the
/// user's build folder may be stale, or in the middle of the build that started CMutate. That copy is mounted
/// only if it has to be: any path of the user's in an unmounted copy is one that the project hard-codes.
struct ConfiguredProject {
  Project project;
  CopyPlan plan;
  std::map<std::string, Path> target_folders;
  /// Changes whenever the project has to be configured again.
  std::string key;
  /// Digests of the copied files that CMake read. A shadow build must have the same versions of them.
  std::map<Path, std::string> input_digests;

  /// For Ninja, each object's command as the user's build would run it today.
  std::map<Path, std::string> ninja_commands;
  /// Those of the project's `copies` that configuring makes.
  Copies configured_copies;
  /// The flags in the project's own response files, on which no build rule depends.
  std::string response_flags;
};

/// Reads the project, and configures its copy only if something has changed. Concurrent callers take turns.
ConfiguredProject read_project(const UserBuild& build, const Path& work_folder, Observer& observer);

/// The last result of `read_project`, without checking that it is current. Writes nothing.
ConfiguredProject last_read_project(const UserBuild& build, const Path& work_folder);

} // namespace cmutate::cmake
