#pragma once

#include "engine/model/command.hpp"
#include "engine/support/text.hpp"

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace cmutate::cmake {

/// Whether `text` contains `path` or a path below it. A path that only starts or ends alike does not count.
bool mentions(std::string_view text, const Path& path);

/// Each occurrence in `text` of `path` or a path below it, up to the next space, quote or separator.
std::vector<std::string_view> mentions_of(std::string_view text, const Path& path);

/// The path with its links resolved, as far as it exists.
Path real_path(const Path& path);

/// Whether `path` is one of `folders` or lies below one.
bool is_within_any(const Path& path, const std::set<Path>& folders);

/// Whether one of `paths` is `folder` or lies below it.
bool any_within(const std::set<Path>& paths, const Path& folder);

/// Whether the file lies in `CMakeFiles`, or in `.o`, where CMake keeps objects if their paths are to be
/// short.
inline bool is_in_cmakes_folder(const Path& file) {
  return contains(file.native(), "/CMakeFiles/") || contains(file.native(), "/.o/");
}

/// Where a copy lies, and by which paths its commands know it.
struct Placement {
  Path root;
  /// The user's folder that `root` stands for. It holds all that is copied.
  Path base = "/";
  /// Whether the copy is mounted over the user's folders, so that its commands use the user's own paths.
  bool mounted = false;
};

/// Maps between the user's paths and a copy's. Folders lie below the copy's root as the user's lie below the
/// base, so relative paths between them keep their meaning.
class PathMap {
public:
  /// `left_in_place` are paths inside `folders` that are not copied.
  PathMap(Placement placement, const std::set<Path>& folders, const std::set<Path>& left_in_place = {});

  const Placement& placement() const { return placement_; }
  const Path& root() const { return placement_.root; }
  bool mounted() const { return placement_.mounted; }

  bool covers(const Path& user_path) const { return to_copy(user_path) != user_path; }
  /// The path of the copy on disk, without following links. A path that is not copied is returned unchanged.
  Path to_copy(const Path& user_path) const;
  /// Like `to_copy`, but follows links as the copy's commands would.
  Path resolve(const Path& user_path) const;
  /// The place in the copy of any path below the base, copied or not.
  Path place_of(const Path& user_path) const;

  /// The path that the copy's commands use for a path of the user's.
  Path to_seen(const Path& user_path) const { return mounted() ? user_path : to_copy(user_path); }
  std::string text_to_seen(std::string_view text) const;
  std::string to_user(std::string_view text) const { return replace_all(text, root_prefix_, base_prefix_); }

private:
  struct Folder {
    std::string user;
    std::string copy;
  };

  Placement placement_;
  std::string root_prefix_;
  std::string base_prefix_;
  /// Sorted longest first. A folder that is reached through a link also appears under its real path.
  std::vector<Folder> folders_;
  /// The real path of each folder that is reached through a link.
  std::map<Path, Path> real_names_;
};

/// The folder in a copy for CMutate's own files.
Path control_folder(const Path& root);

/// The environment for configuring and building a copy. It cuts the ties to the user's build, which may be
/// what started CMutate.
EnvironmentChanges copy_environment(const PathMap& map);

} // namespace cmutate::cmake
