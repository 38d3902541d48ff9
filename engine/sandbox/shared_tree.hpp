#pragma once

#include "engine/os/linux/folder_watch.hpp"

#include <mutex>

namespace cmutate {

/// Where there are no overlays, all workers share one tree. This notices what they write and puts it back
/// from a spare copy, time stamps included, so that the build tool finds everything up to date again.
class SharedTree {
public:
  SharedTree(Path tree, const Path& work_folder);
  ~SharedTree();
  SharedTree(const SharedTree&) = delete;
  SharedTree& operator=(const SharedTree&) = delete;

  /// Puts back what a killed run left changed. To be called before any tree in the work folder is used.
  static void recover(const Path& work_folder);

  /// Whether every change is noticed. If not, nothing may run side by side.
  bool fully_watched() const { return fully_watched_; }
  /// True if the tree was written to since the last `restore`. Safe on any thread.
  bool changed();
  /// Undoes the changes. Call it while nothing else runs.
  void restore();

private:
  Path tree_;
  Path spare_;
  Path in_use_note_;
  FolderWatch watch_;
  bool fully_watched_ = false;
  FolderWatch::Changes changes_;
  std::mutex mutex_;
};

} // namespace cmutate
