#pragma once

#include "engine/support/paths.hpp"

#include <string>

namespace cmutate {

/// Names files as a code host does: from the top of the repository, with symlinks resolved.
class RepositoryPaths {
public:
  /// The top is the nearest folder with a `.git`, or else CI's checkout folder, or else the source root.
  explicit RepositoryPaths(const Path& source_root);

  /// `file` is relative to the source root.
  std::string of(const std::string& file) const;

private:
  Path source_root_;
  Path top_;
};

} // namespace cmutate
