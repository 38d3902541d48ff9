#include "engine/os/linux/file_system.hpp"

#include <linux/magic.h>
#include <sys/statvfs.h>
#include <sys/vfs.h>

namespace cmutate {

bool is_on_executable_disk(const Path& folder) {
  struct statfs system{};
  return statfs(folder.c_str(), &system) == 0 && system.f_type != TMPFS_MAGIC &&
         (system.f_flags & ST_NOEXEC) == 0;
}

} // namespace cmutate
