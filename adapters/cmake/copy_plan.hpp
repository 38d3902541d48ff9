#pragma once

#include "adapters/cmake/path_map.hpp"
#include "adapters/cmake/user_build.hpp"

#include <map>
#include <set>

namespace cmutate::cmake {

/// What a copy of the project is made of. All paths are the user's.
struct CopyPlan {
  /// The folders and files to copy.
  std::set<Path> copied;
  /// Folders that the copy has too, but fills by itself.
  std::set<Path> rebuilt;
  /// Programs and libraries, which some projects put among their sources. They are never copied.
  std::set<Path> artifacts;
  /// The other files that the build writes. Once copied, they are left to the copy's own build.
  std::set<Path> products;
  /// Folders that the project names by their absolute path.
  std::set<Path> hard_coded;
  /// Paths outside all of its folders that the build reaches through `..`. Under mounts they would be the
  /// user's own.
  std::set<Path> strays;
  /// What the project's files name by absolute paths in a build folder.
  std::set<Path> named_in_builds;
  /// What is not copied and still needed, such as a tool in the build folder. Mounts show it read-only.
  std::set<Path> borrowed;

  /// The copied and the rebuilt.
  std::set<Path> folders() const;
  /// For the copied paths that are just another name for part of the copy, the name by which that is copied.
  std::map<Path, Path> aliases(const Path& source_root) const;
  PathMap map_at(const Placement& placement) const;
};

/// All that the user's cache tells of it.
CopyPlan initial_plan(const UserBuild& build);

/// Where FetchContent has put its sources, by the cache entry that makes it take them as they are.
std::map<std::string, Path> fetched_sources(const UserBuild& build);

} // namespace cmutate::cmake
