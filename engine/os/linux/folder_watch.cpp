#include "engine/os/linux/folder_watch.hpp"

#include <array>
#include <sys/inotify.h>

namespace cmutate {

FolderWatch::FolderWatch() : inotify_(inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) {}

bool FolderWatch::add(const Path& folder) {
  const int watch =
      inotify_add_watch(inotify_.get(), folder.c_str(),
                        IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB | IN_CREATE | IN_DELETE | IN_MOVE);
  if (watch >= 0) folders_[watch] = folder;
  return watch >= 0;
}

bool FolderWatch::add_tree(const Path& folder) {
  bool complete = add(folder);
  for (const auto& entry : fs::recursive_directory_iterator(folder))
    if (entry.is_directory() && !entry.is_symlink()) complete = complete && add(entry.path());
  return complete;
}

void FolderWatch::collect(Changes& changes) {
  alignas(inotify_event) std::array<char, 16384> buffer;
  for (ssize_t size = 0; (size = read(inotify_.get(), buffer.data(), buffer.size())) > 0;)
    for (const char* at = buffer.data(); at < buffer.data() + size;) {
      const auto& event = *reinterpret_cast<const inotify_event*>(at);
      at += sizeof event + event.len;
      const auto folder = folders_.find(event.wd);
      if ((event.mask & IN_Q_OVERFLOW) != 0)
        changes.overflowed = true;
      else if (folder != folders_.end() && (event.mask & IN_IGNORED) != 0)
        folders_.erase(folder);
      else if (folder != folders_.end())
        changes.paths.insert(event.len > 0 ? folder->second / event.name : folder->second);
    }
}

} // namespace cmutate
