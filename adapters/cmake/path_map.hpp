#pragma once

#include "engine/support/files.hpp"
#include "engine/support/text.hpp"

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace cmutate::cmake {

/// Whether the text names this path or one below it, and not merely one that begins or ends alike.
bool mentions(std::string_view text, const Path& path);

/// All paths in a text that are this one or lie below it. Beyond it, a blank or a quote ends them.
std::vector<std::string_view> mentions_of(std::string_view text, const Path& path);

/// The path with its links resolved, as far as it exists.
Path real_path(const Path& path);

/// Where a copy lies, and by which paths its commands know it.
struct Placement {
  Path root;
  /// The user's folder that `root` stands for. It holds all that is copied.
  Path base = "/";
  /// Whether the copy is mounted over the user's folders, so that its commands use the user's own paths.
  bool mounted = false;
};

/// A copy holds the user's folders below one root as they lie below the base, so that relative paths between
/// them keep their meaning.
class PathMap {
public:
  /// `left_in_place` lie in those folders, but have no copy.
  PathMap(Placement placement, const std::set<Path>& folders, const std::set<Path>& left_in_place = {});

  const Placement& placement() const { return placement_; }
  const Path& root() const { return placement_.root; }
  bool mounted() const { return placement_.mounted; }

  bool covers(const Path& user_path) const { return to_copy(user_path) != user_path; }
  /// Where the copy is stored, by spelling alone. Other paths come back as they are.
  Path to_copy(const Path& user_path) const;
  /// Like `to_copy`, but follows links as the copy's commands would.
  Path resolve(const Path& user_path) const;
  /// The place in the copy of any path below the base, copied or not.
  Path place_of(const Path& user_path) const;

  /// What the copy's commands call a path, or the paths in a text.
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
  /// Longest first, and also under the names that they have with links resolved.
  std::vector<Folder> folders_;
  /// Those names, where they differ.
  std::map<Path, Path> real_names_;
};

} // namespace cmutate::cmake
