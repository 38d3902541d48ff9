#pragma once

#include "adapters/cmake/copy/mounts.hpp"
#include "adapters/cmake/copy/plan.hpp"
#include "adapters/cmake/file_state.hpp"
#include "engine/ports/observer.hpp"

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace cmutate::cmake {

/// The file with a digest of the tools and options that the copy was made with.
Path copy_key_file(const Path& root);

/// The record of one copied file.
struct CopiedFile {
  /// Digest of the copied bytes, and of the owner's permissions to write and execute.
  std::string digest;
  /// While the original has this stamp, the digest holds.
  FileStamp original;
  /// While the copy has this stamp, it is as CMutate left it.
  FileStamp copy;
  bool edited = false;
  /// Whether configuring the copy wrote it.
  bool configured = false;
  bool operator==(const CopiedFile&) const = default;
};

struct TreeState {
  std::map<std::string, CopiedFile> files;
  /// The links and folders.
  std::set<std::string> others;
  bool operator==(const TreeState&) const = default;
};

/// Keeps a copy equal to the user's files, and writes only what differs, so that only that is rebuilt.
class TreeCopy {
public:
  TreeCopy(const UserBuild& build, const Placement& placement, CopyPlan plan);

  const PathMap& map() const { return map_; }
  const CopyMounts& mounts() const { return mounts_; }

  struct Changes {
    /// The user's files that are new or have changed.
    std::vector<Path> files;
    /// Whether a file that configuring wrote was replaced.
    bool undid_configuring = false;
  };
  /// Brings the copy up to date. An edited file keeps its text unless its original has changed.
  Changes update(const FileListing& listing);

  /// Writes `texts` to their files in the copy, and restores all other files.
  void set_texts(const std::map<Path, std::string>& texts);

  /// Calls `work` while all files have the user's text. The edited ones then get their texts and times back,
  /// so that nothing is rebuilt.
  void with_original_texts(const std::function<void()>& work);

  /// Marks the files that configuring has just written among the sources, so that updates keep them. They may
  /// contain the copy's paths.
  void keep_configured_files();

  /// The digest of a file when it was copied; empty if it was not copied.
  std::string digest(const Path& user_file) const;
  /// The text of a file, if it is still the one that was copied.
  std::optional<std::string> copied_text(const Path& user_file) const;
  /// Whether an update would restore this file after damage.
  bool restores(const Path& user_file) const;
  const std::set<std::string>& links_and_folders() const { return state_.others; }
  const std::map<std::string, CopiedFile>& files() const { return state_.files; }

private:
  /// Refreshes the index of each repository that contains a `touched` path.
  void refresh_indexes(const std::set<Path>& touched) const;
  void remove_unlisted(const FileListing& listing);
  Path target_in_copy(const Path& link, const Path& target) const;
  void update_link(const Path& link, const Path& target) const;
  void update_folder_modes(const FileListing& listing) const;
  void update_file(const Path& file, Changes& changes);
  bool is_intact(const Path& file, const CopiedFile& known) const;
  void restore(const Path& file, CopiedFile& known) const;
  Path real_original(const Path& file) const;
  void save();

  CopyPlan plan_;
  PathMap map_;
  CopyMounts mounts_;
  std::set<Path> repositories_;
  TreeState saved_;
  TreeState state_;
};

} // namespace cmutate::cmake
