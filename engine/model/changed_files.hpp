#pragma once

#include "engine/support/files.hpp"

#include <memory>
#include <set>

namespace cmutate {

/// How the files on disk differ from those of a commit.
struct ChangedFiles {
  std::string commit;
  /// With its links resolved.
  Path source_root;
  /// The files that are new, changed or gone, relative to `source_root`. Some may lie outside it.
  std::set<std::string> names;
  /// Stands for `source_root` in a tree that holds the commit's version of each of them, if it has one.
  Path earlier_root;
  /// Keeps that tree.
  std::shared_ptr<const TemporaryFolder> storage;

  Path earlier_version(const std::string& name) const { return (earlier_root / name).lexically_normal(); }
  bool is_new(const std::string& name) const {
    return !fs::exists(fs::symlink_status(earlier_version(name)));
  }
  /// The name that a file would have in `names`, through whatever links it is reached.
  std::string name_of(const Path& file) const {
    std::error_code unreadable;
    return fs::weakly_canonical(file, unreadable).lexically_relative(source_root);
  }
};

} // namespace cmutate
