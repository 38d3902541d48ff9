#pragma once

#include "engine/support/files.hpp"

#include <cstdint>
#include <optional>
#include <sys/stat.h>

namespace cmutate::cmake {

/// What the file system says of a file. Times are nanoseconds since 1970.
struct FileStamp {
  std::int64_t size = 0;
  std::int64_t modified = 0;
  /// The kernel sets this at every write, and no program can set it back.
  std::int64_t changed = 0;
  std::uint64_t inode = 0;
  bool operator==(const FileStamp&) const = default;
};

/// Follows links.
inline std::optional<FileStamp> stamp_of(const Path& file) {
  struct stat status{};
  if (stat(file.c_str(), &status) != 0) return std::nullopt;
  const auto nanoseconds = [](const timespec& time) {
    return (time.tv_sec * 1'000'000'000LL) + time.tv_nsec;
  };
  return FileStamp{status.st_size, nanoseconds(status.st_mtim), nanoseconds(status.st_ctim), status.st_ino};
}

/// All zero for a missing file.
inline FileStamp stamp_or_none(const Path& file) {
  return stamp_of(file).value_or(FileStamp{});
}

inline std::string read_or_empty(const Path& file) {
  return fs::exists(file) ? read_file(file) : "";
}

} // namespace cmutate::cmake
