#pragma once

#include "adapters/cmake/copy/plan.hpp"

// The bind mounts that put a copy at the user's own paths, and keep visible what the build still needs there.
namespace cmutate::cmake {

class CopyMounts {
public:
  /// Makes no mounts unless `map` is of a mounted copy.
  CopyMounts(const UserBuild& build, const CopyPlan& plan, const PathMap& map);

  const std::vector<BindMount>& all() const { return mounts_; }
  /// The path by which a command under these mounts can read the user's own file.
  Path original(const Path& user_path) const;
  /// Creates the mount points, in the copy and in the work folder.
  void make_mount_points() const;

private:
  void cover(const Path& copy, const Path& user_path);
  void cover_folders(const UserBuild& build, const CopyPlan& plan, const PathMap& map);
  void cover_enclosing_repositories(const CopyPlan& plan, const PathMap& map);
  void keep_visible(const Path& path, bool read_only);
  bool hides(const Path& path) const;

  Path work_folder_;
  std::vector<BindMount> mounts_;
  /// The mounts that hide the user's files, with the links in their targets resolved.
  std::vector<BindMount> covers_;
};

} // namespace cmutate::cmake
