#include "engine/process/guard/made_files.hpp"

#include <algorithm>
#include <fcntl.h>
#include <sys/stat.h>

namespace cmutate {

std::optional<MadeFiles::Identity> MadeFiles::identity_of(const Path& entry) {
  struct statx status = {};
  if (statx(AT_FDCWD, entry.c_str(), AT_SYMLINK_NOFOLLOW, STATX_INO | STATX_BTIME, &status) != 0)
    return std::nullopt;
  return Identity(status.stx_ino, status.stx_btime.tv_sec, status.stx_btime.tv_nsec);
}

void MadeFiles::add(const Path& entry) {
  if (const std::optional<Identity> identity = identity_of(entry)) files_.emplace(entry, *identity);
}

void MadeFiles::add_expected_sockets() {
  std::erase_if(expected_sockets_, [&](const Path& entry) {
    std::error_code missing;
    const bool is_there = fs::is_socket(fs::symlink_status(entry, missing));
    if (is_there) add(entry);
    return is_there;
  });
}

bool MadeFiles::holds(const Path& entry) {
  add_expected_sockets();
  const std::optional<Identity> identity = identity_of(entry);
  return identity && files_.contains({entry, *identity});
}

bool MadeFiles::any() {
  add_expected_sockets();
  return std::ranges::any_of(files_, [](const auto& file) { return identity_of(file.first) == file.second; });
}

void MadeFiles::remove_all() {
  add_expected_sockets();
  for (const auto& [entry, identity] : files_)
    if (identity_of(entry) == identity) (void)try_remove_tree(entry);
  files_.clear();
  expected_sockets_.clear();
}

} // namespace cmutate
