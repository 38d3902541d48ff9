#pragma once

#include "engine/os/linux/folder_watch.hpp"

#include <mutex>
#include <vector>

namespace cmutate {

/// Tells which names changed, while a test ran, in the folders that all workers share. It cannot tell who
/// changed them, but blaming the wrong test only costs a needless lock. Safe on any thread.
class SharedFolderWatch {
public:
  explicit SharedFolderWatch(const std::vector<Path>& folders) {
    for (const Path& folder : folders) watch_.add(folder);
  }

  std::size_t mark() {
    const std::scoped_lock lock(mutex_);
    catch_up();
    return log_.size();
  }

  std::set<Path> changed_since(std::size_t mark) {
    const std::scoped_lock lock(mutex_);
    catch_up();
    return {log_.begin() + static_cast<std::ptrdiff_t>(mark), log_.end()};
  }

private:
  void catch_up() {
    FolderWatch::Changes changes;
    watch_.collect(changes);
    log_.insert(log_.end(), changes.paths.begin(), changes.paths.end());
  }

  FolderWatch watch_;
  std::vector<Path> log_;
  std::mutex mutex_;
};

} // namespace cmutate
