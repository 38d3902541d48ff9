#include "engine/os/linux/guard/stand_ins.hpp"

#include <algorithm>
#include <array>
#include <fcntl.h>
#include <sys/stat.h>

namespace cmutate {
namespace {

/// The most that one call may have copied. Each file counts as at least a block, which also limits their
/// number.
constexpr std::int64_t most_stand_in_bytes = 64 << 20;
constexpr std::int64_t least_bytes_of_a_file = 16 << 10;

} // namespace

bool StandIns::covers(const Path& path) const {
  if (covered_.empty()) return false;
  for (Path above = path; above.has_relative_path(); above = above.parent_path())
    if (covered_.contains(above)) return true;
  return false;
}

bool StandIns::covers_part_of(const Path& folder) const {
  return std::ranges::any_of(covered_, [&](const Path& path) { return path.parent_path() == folder; });
}

bool StandIns::cover(const Path& path) try {
  if (covers(path)) return true;
  const fs::file_status status = fs::symlink_status(path);
  if (fs::is_other(status) || !path.has_relative_path() || too_large_.contains(path)) return false;
  fs::create_directories(place_of(path).parent_path());
  if (std::int64_t bytes_left = most_stand_in_bytes; fs::exists(status) && !copy(path, bytes_left)) {
    too_large_.insert(path);
    return false;
  }
  covered_.insert(path);
  return true;
} catch (const fs::filesystem_error&) {
  return false;
}

bool StandIns::copy(const Path& path, std::int64_t& bytes_left) const {
  struct stat status = {};
  if (covered_.contains(path) || lstat(path.c_str(), &status) != 0) return true;
  bytes_left -= std::max<std::int64_t>(status.st_size, least_bytes_of_a_file);
  if (bytes_left < 0 || is_within(root_, path)) return false;
  const Path place = place_of(path);
  if (S_ISDIR(status.st_mode)) {
    fs::create_directory(place);
    for (const fs::directory_entry& entry : fs::directory_iterator(path))
      if (!copy(entry.path(), bytes_left)) return false;
    chmod(place.c_str(), status.st_mode);
  } else if (S_ISREG(status.st_mode) || S_ISLNK(status.st_mode)) {
    fs::remove(place);
    fs::copy(path, place, fs::copy_options::copy_symlinks);
  }
  const std::array<timespec, 2> times = {status.st_atim, status.st_mtim};
  utimensat(AT_FDCWD, place.c_str(), times.data(), AT_SYMLINK_NOFOLLOW);
  return true;
}

void StandIns::clear() {
  covered_.clear();
  too_large_.clear();
  (void)try_remove_tree(root_);
}

} // namespace cmutate
