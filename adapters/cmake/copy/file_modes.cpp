#include "adapters/cmake/copy/file_modes.hpp"

#include <sys/stat.h>
#include <unistd.h>

namespace cmutate::cmake {
namespace {

void apply_mode(const Path& original, const Path& copy, Owner owner, mode_t added, mode_t removed) {
  struct stat wanted{};
  struct stat present{};
  if (stat(original.c_str(), &wanted) != 0 || lstat(copy.c_str(), &present) != 0 || S_ISLNK(present.st_mode))
    return;
  bool same_user = wanted.st_uid == present.st_uid;
  bool same_group = wanted.st_gid == present.st_gid;
  const uid_t user = geteuid() == 0 && owner == Owner::same ? wanted.st_uid : present.st_uid;
  // A user namespace knows only the user's main group, and its overlays can change no file of another.
  const gid_t group = geteuid() == 0 ? wanted.st_gid : getegid();
  const bool was_given_away =
      (user != present.st_uid || group != present.st_gid) && lchown(copy.c_str(), user, group) == 0;
  if (was_given_away) {
    same_user = user == wanted.st_uid;
    same_group = group == wanted.st_gid;
  }
  mode_t mode = (wanted.st_mode & ALLPERMS & ~removed) | added;
  // Give no permission to a user or group that lacks it on the original.
  if (!same_user) mode &= ~mode_t{S_ISUID};
  if (!same_group) mode &= ~mode_t{S_ISGID} & (~mode_t{S_IRWXG} | ((mode & S_IRWXO) << 3U));
  if (geteuid() != 0) mode |= S_ISDIR(wanted.st_mode) ? S_IRUSR | S_IXUSR : S_IRUSR;
  if (was_given_away || mode != (present.st_mode & ALLPERMS))
    fs::permissions(copy, static_cast<fs::perms>(mode));
}

} // namespace

TemporarilyWritable::TemporarilyWritable(Path path) : path_(std::move(path)) {
  std::error_code missing;
  const fs::file_status status = fs::symlink_status(path_, missing);
  was_read_only_ = !missing && (status.permissions() & fs::perms::owner_write) == fs::perms::none;
  if (was_read_only_) fs::permissions(path_, fs::perms::owner_write, fs::perm_options::add);
}

TemporarilyWritable::~TemporarilyWritable() {
  std::error_code gone;
  if (was_read_only_) fs::permissions(path_, fs::perms::owner_write, fs::perm_options::remove, gone);
}

Path nearest_existing(Path path) {
  for (std::error_code missing; path.has_relative_path() && !fs::exists(fs::symlink_status(path, missing));)
    path = path.parent_path();
  return path;
}

void copy_mode(const Path& original, const Path& copy, Owner owner) {
  apply_mode(original, copy, owner, 0, 0);
}

void copy_access(const Path& original, const Path& copy, Owner owner) {
  apply_mode(original, copy, owner, S_IRWXU, S_IWGRP | S_IWOTH | S_ISVTX);
}

} // namespace cmutate::cmake
