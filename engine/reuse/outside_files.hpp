#pragma once

#include "engine/reuse/file_digests.hpp"
#include "engine/support/file_version.hpp"

#include <vector>

namespace cmutate {

/// Files that the build reads but that are not copied, such as system headers. Builds read the originals, so
/// the user may save one between its digest and its use.
class OutsideFiles {
public:
  /// Files in the two folders are CMutate's own. `builds_began` is a time as in `FileVersion`.
  OutsideFiles(FileDigests& digests, Path work_folder, Path copy, std::int64_t builds_began)
      : digests_(digests), own_folders_{std::move(work_folder), std::move(copy)},
        builds_began_(builds_began) {}

  /// Empty if there is no such file.
  const std::string& digest(const Path& file);
  /// True if a build may have read other bytes than the digests stand for.
  bool any_was_saved() const;

private:
  struct Use {
    FileVersion version;
    std::string digest;
  };

  FileDigests& digests_;
  std::vector<Path> own_folders_;
  std::int64_t builds_began_;
  std::map<Path, Use> uses_;
};

} // namespace cmutate
