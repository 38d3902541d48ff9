#pragma once

#include "engine/support/descriptor.hpp"
#include "engine/support/files.hpp"

#include <set>
#include <unordered_map>

namespace cmutate {

/// Notices what any process changes directly within some folders.
class FolderWatch {
public:
  FolderWatch();

  /// False if the kernel will watch no more.
  bool add(const Path& folder);
  /// Watches the folder and all folders below it.
  bool add_tree(const Path& folder);

  struct Changes {
    std::set<Path> paths;
    /// Whether the kernel's queue overflowed, so that `paths` is incomplete.
    bool overflowed = false;
  };
  /// Adds the changes since the last call.
  void collect(Changes& changes);

private:
  Descriptor inotify_;
  std::unordered_map<int, Path> folders_;
};

} // namespace cmutate
