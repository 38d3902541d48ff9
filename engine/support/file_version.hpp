#pragma once

#include "engine/support/error.hpp"
#include "engine/support/paths.hpp"

#include <cstdint>

// Detects that a file was saved between two uses of it.
namespace cmutate {

/// Changes with every save, even one that restores the old bytes. All fields are 0 for a missing file.
struct FileVersion {
  /// In nanoseconds since 1970.
  std::int64_t modified = 0;
  std::int64_t size = 0;
  std::uint64_t inode = 0;
  bool operator==(const FileVersion&) const = default;
};

/// Follows symlinks. Call this before reading the file.
FileVersion version_of(const Path& file);

/// Two steps of a command saw different versions of a file. Nothing that mixes them has been stored, and the
/// command can start again.
struct FileWasSaved : Error {
  explicit FileWasSaved(const Path& file)
      : Error(file.string() + " was saved while CMutate was reading the project",
              "Stop whatever keeps writing it, and run again.") {}
};

} // namespace cmutate
