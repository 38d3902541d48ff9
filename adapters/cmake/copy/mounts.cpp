#include "adapters/cmake/copy/mounts.hpp"

#include "adapters/cmake/copy/file_modes.hpp"
#include "adapters/cmake/copy/private_git.hpp"

namespace cmutate::cmake {

CopyMounts::CopyMounts(const UserBuild& build, const CopyPlan& plan, const PathMap& map)
    : work_folder_(map.root().parent_path()) {
  if (!map.mounted()) return;
  cover_folders(build, plan, map);
  cover_enclosing_repositories(plan, map);
  for (const Path& path : plan.left_in_place) keep_visible(path, /*read_only=*/true);
  // A temporary folder that holds the whole project is not hidden by it.
  if (const Path temporary = real_path(fs::temp_directory_path());
      !is_within(real_path(build.source_root), temporary) &&
      !is_within(real_path(build.build_root), temporary))
    keep_visible(temporary, /*read_only=*/false);
  keep_visible(work_folder_, /*read_only=*/false);
  keep_visible(map.root(), /*read_only=*/false); // a sandbox has an overlay there

  std::set<Path> hidden = {real_path(build.build_root)}; // it may be a file system of its own
  for (const BindMount& each : covers_) hidden.insert(each.target);
  for (const Path& path : hidden) mounts_.push_back({path, original(path), /*read_only=*/true});
}

void CopyMounts::cover(const Path& copy, const Path& user_path) {
  mounts_.push_back({copy, user_path});
  covers_.push_back({copy, real_path(user_path)});
}

void CopyMounts::cover_folders(const UserBuild& build, const CopyPlan& plan, const PathMap& map) {
  const std::set<Path> folders = plan.folders();
  const std::map<Path, Path> aliases = plan.aliases(build.source_root);
  std::multimap<Path, Path> by_real_name; // a folder comes before those in it
  for (const Path& folder : folders)
    if (std::error_code unreadable; !aliases.contains(folder) && fs::exists(folder, unreadable))
      by_real_name.emplace(real_path(folder), folder);
  for (const auto& [real, folder] : by_real_name) {
    const Path copy = map.place_of(folder);
    if (behind_mounts(real, covers_) == copy) continue;
    // Inside another of the folders, the copy has a real folder where the user may have a link.
    cover(copy, is_within_any(folder.parent_path(), folders) ? real : folder);
  }
}

/// Git would otherwise find the user's repository above the copy, and rewrite its index.
void CopyMounts::cover_enclosing_repositories(const CopyPlan& plan, const PathMap& map) {
  for (const Path& top : plan.copied) {
    if (const auto git = enclosing_repository(top); git && !hides(*git) && is_repository(*git))
      cover(fs::is_directory(*git) ? map.place_of(*git) : pointer_to_repository(map.place_of(*git)), *git);
    if (const auto git = enclosing_repository(real_path(top)); git && !hides(*git))
      mounts_.push_back({*git, *git, /*read_only=*/true});
  }
}

void CopyMounts::keep_visible(const Path& path, bool read_only) {
  if (std::error_code unreadable; hides(path) && fs::exists(path, unreadable))
    mounts_.push_back({path, path, read_only});
}

bool CopyMounts::hides(const Path& path) const {
  const Path real = real_path(path);
  return behind_mounts(real, covers_) != real;
}

Path CopyMounts::original(const Path& user_path) const {
  if (covers_.empty()) return user_path;
  const Path real = real_path(user_path);
  return hides(real) ? work_folder_ / "originals" / real.relative_path() : real;
}

void CopyMounts::make_mount_points() const {
  std::vector<BindMount> earlier;
  for (const BindMount& each : mounts_) {
    const Path target = real_path(each.target);
    const Path point = behind_mounts(target, earlier);
    earlier.push_back({each.source, target});
    if (!is_within(point, work_folder_) || fs::exists(fs::symlink_status(point))) continue;
    const TemporarilyWritable folder(nearest_existing(point));
    if (fs::is_regular_file(each.source))
      write_file(point, "");
    else
      fs::create_directories(point);
  }
}

} // namespace cmutate::cmake
