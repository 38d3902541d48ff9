#include "engine/support/file_version.hpp"

#include <sys/stat.h>

namespace cmutate {

FileVersion version_of(const Path& file) {
  struct stat status{};
  if (stat(file.c_str(), &status) != 0) return {};
  return {(status.st_mtim.tv_sec * std::int64_t{1'000'000'000}) + status.st_mtim.tv_nsec, status.st_size,
          status.st_ino};
}

} // namespace cmutate
