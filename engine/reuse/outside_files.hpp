#pragma once

#include "engine/model/snapshot.hpp"
#include "engine/support/file_version.hpp"

namespace cmutate {

/// Files that verdicts depend on but that are not copied, such as system headers and scripts kept elsewhere.
/// Builds and tests read the originals, so the user may save one between its digest and its use.
class OutsideFiles {
public:
  /// Files in the two folders are CMutate's own. `builds_began` is a time as in `FileVersion`.
  OutsideFiles(Path work_folder, Path copy, std::int64_t builds_began)
      : own_folders_{std::move(work_folder), std::move(copy)}, builds_began_(builds_began) {}

  /// The digest of a file that the build reads, or that a test is given. Empty if it cannot be read.
  const std::string& build_input_digest(const Path& file);
  const std::string& argument_digest(const Path& file, Fingerprint test);

  /// The builds and tests that may have read other bytes than the digests stand for.
  struct Saves {
    bool in_build = false;
    std::set<Fingerprint> tests;

    bool any() const { return in_build || !tests.empty(); }
    bool affect(const Evidence& evidence) const;
  };
  Saves saves() const;

private:
  struct Use {
    FileVersion version;
    std::string digest;
    bool by_build = false;
    std::set<Fingerprint> tests;
  };

  Use& use_of(const Path& file);

  std::vector<Path> own_folders_;
  std::int64_t builds_began_;
  std::map<Path, Use> uses_;
};

} // namespace cmutate
