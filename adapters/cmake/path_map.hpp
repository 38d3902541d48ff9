#pragma once

#include "engine/support/files.hpp"
#include "engine/support/text.hpp"

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace cmutate::cmake {

/// Whether the text names this path or one below it, and not merely one that begins or ends alike.
bool mentions(std::string_view text, const Path& path);

/// A copy holds each of the user's folders at its absolute path below one root, so that relative paths
/// between them keep their meaning.
class PathMap {
public:
  PathMap(Path root, const std::set<Path>& folders);

  const Path& root() const { return root_; }
  bool covers(const Path& user_path) const { return to_copy(user_path) != user_path; }
  /// Other paths come back as they are.
  Path to_copy(const Path& user_path) const;
  std::string text_to_copy(std::string_view text) const;
  std::string to_user(std::string_view text) const { return replace_all(text, prefix_, "/"); }

private:
  struct Folder {
    std::string user;
    std::string copy;
  };

  Path root_;
  std::string prefix_;
  /// Longest first, and also under the names that they have with links resolved.
  std::vector<Folder> folders_;
};

} // namespace cmutate::cmake
