#pragma once

#include "adapters/cmake/copy_plan.hpp"
#include "adapters/cmake/file_api.hpp"

#include <map>
#include <string>

namespace cmutate::cmake {

/// All that one learns by configuring the project. It comes from a copy that is never edited or built,
/// because the user's build folder may be stale, or in the middle of the very build that started CMutate.
/// Unless it must be, that copy is not mounted: its own paths show which of the user's the project
/// hard-codes.
struct ConfiguredProject {
  Project project;
  CopyPlan plan;
  std::map<std::string, Path> target_folders;
  /// Changes whenever the project has to be configured again.
  std::string key;
  /// Of the copied files that configuring read. A copy with other versions of them is not this project.
  std::map<Path, std::string> input_digests;

  /// For Ninja, each object's command as the user's build would run it today.
  std::map<Path, std::string> ninja_commands;
};

/// Configures only if something has changed since the last time. Callers take turns.
ConfiguredProject read_project(const UserBuild& build, const Path& work_folder, Observer& observer);

/// What that found last, unchecked. It writes nothing.
ConfiguredProject last_read_project(const UserBuild& build, const Path& work_folder);

} // namespace cmutate::cmake
