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
  /// The folder and all below it.
  bool add_tree(const Path& folder);

  struct Changes {
    std::set<Path> paths;
    /// Whether there were more than the kernel could remember.
    bool overflowed = false;
  };
  /// Adds those since the last call.
  void collect(Changes& changes);

private:
  Descriptor inotify_;
  std::unordered_map<int, Path> folders_;
};

} // namespace cmutate
