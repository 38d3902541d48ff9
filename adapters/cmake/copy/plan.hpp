#pragma once

#include "adapters/cmake/copy/path_map.hpp"
#include "adapters/cmake/user_build.hpp"

#include <map>
#include <set>
#include <string>

// Which of the user's files a copy of the project contains.
namespace cmutate::cmake {

/// What a copy of the project is made of. All paths are the user's.
struct CopyPlan {
  /// The folders and files to copy.
  std::set<Path> copied;
  /// Folders that start empty in the copy, and that its own build fills.
  std::set<Path> rebuilt;
  /// Programs and libraries, which some projects put among their sources. They are never copied.
  std::set<Path> artifacts;
  /// The other files that the build writes. Once copied, they are left to the copy's own build.
  std::set<Path> products;
  /// Folders that the project names by their absolute path.
  std::set<Path> hard_coded;
  /// Paths outside these folders that the build reaches through `..`. In a mounted copy they would lead to
  /// the user's real files.
  std::set<Path> escaping_paths;
  /// Paths inside a build folder that the project's files mention.
  std::set<Path> named_in_builds;
  /// Needed but not copied, such as a tool in the build folder. A mounted copy sees these paths read-only.
  std::set<Path> left_in_place;

  /// `copied` and `rebuilt` together.
  std::set<Path> folders() const;
  /// Maps each copied path that links lead into another copied folder to its path in that folder.
  std::map<Path, Path> aliases(const Path& source_root) const;
  PathMap map_at(const Placement& placement) const;
};

/// The part of the plan that follows from the user's cache alone.
CopyPlan initial_plan(const UserBuild& build);

/// The sources that FetchContent has downloaded, keyed by the cache entry that makes it use them as they are.
std::map<std::string, Path> fetched_sources(const UserBuild& build);

/// The files that a plan covers now. All paths are the user's.
struct FileListing {
  std::set<Path> folders;
  std::set<Path> files;
  /// Each symbolic link, with its target.
  std::map<Path, Path> links;
  /// The `.git` of each repository that holds a copied file.
  std::set<Path> repositories;
  /// Build folders found among the sources. They are not listed above.
  std::set<Path> other_build_folders;

  /// Changes when a glob might find something else.
  std::string digest_of_names(const CopyPlan& plan) const;
};

/// "libx.so" for "libx.so.1.2": a shared library also goes by its name with a version after it.
Path without_library_version(const Path& file);

/// Where a link with this target leads. Keeps the link's own spelling, unless other links on the way make
/// that wrong.
Path link_destination(const Path& link, const Path& target);

FileListing list_files(const UserBuild& build, const CopyPlan& plan);

} // namespace cmutate::cmake
