#include "engine/os/linux/guard/created_files.hpp"

#include <algorithm>
#include <cstdio>
#include <fcntl.h>
#include <sys/stat.h>

namespace cmutate {
namespace {

/// Nothing for a file or a link.
std::vector<Path> entries_of(const Path& path) {
  std::vector<Path> entries;
  std::error_code failure;
  if (!fs::is_directory(fs::symlink_status(path, failure))) return entries;
  for (fs::directory_iterator entry(path, failure), end; entry != end; entry.increment(failure))
    entries.push_back(entry->path());
  return entries;
}

} // namespace

std::optional<CreatedFiles::Identity> CreatedFiles::identity_of(const Path& file) {
  struct statx status = {};
  if (statx(AT_FDCWD, file.c_str(), AT_SYMLINK_NOFOLLOW, STATX_INO | STATX_BTIME, &status) != 0)
    return std::nullopt;
  return Identity(status.stx_dev_major, status.stx_dev_minor, status.stx_ino, status.stx_btime.tv_sec,
                  status.stx_btime.tv_nsec);
}

void CreatedFiles::add(const Path& file) {
  const std::optional<Identity> identity = identity_of(file);
  if (!identity) return;
  identities_.insert(*identity);
  const std::optional<Identity> folder = identity_of(file.parent_path());
  if (!folder || !identities_.contains(*folder)) tops_.insert(file);
}

void CreatedFiles::add_tree(const Path& top) {
  add(top);
  for (const Path& entry : entries_of(top)) add_tree(entry);
}

void CreatedFiles::add_expected_sockets() {
  std::erase_if(expected_sockets_, [&](const Path& file) {
    std::error_code missing;
    const bool is_there = fs::is_socket(fs::symlink_status(file, missing));
    if (is_there) add(file);
    return is_there;
  });
}

bool CreatedFiles::holds(const Path& file) {
  add_expected_sockets();
  if (identities_.empty()) return false;
  const std::optional<Identity> identity = identity_of(file);
  return identity && identities_.contains(*identity);
}

bool CreatedFiles::any() {
  add_expected_sockets();
  return std::ranges::any_of(tops_, [&](const Path& file) { return holds(file); });
}

void CreatedFiles::remove_own(const Path& file) {
  if (!holds(file)) return;
  if (std::error_code failure; fs::is_directory(fs::symlink_status(file, failure)))
    fs::permissions(file, fs::perms::owner_all, fs::perm_options::add, failure);
  for (const Path& entry : entries_of(file)) remove_own(entry);
  std::remove(file.c_str());
}

void CreatedFiles::remove_all() {
  add_expected_sockets();
  expected_sockets_.clear();
  for (const Path& top : tops_) remove_own(top);
  tops_.clear();
  identities_.clear();
}

} // namespace cmutate
