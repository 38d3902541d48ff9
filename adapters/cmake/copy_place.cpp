#include "adapters/cmake/copy_place.hpp"

#include "adapters/cmake/private_git.hpp"
#include "adapters/cmake/work_folder.hpp"
#include "engine/os/linux/host.hpp"
#include "engine/support/error.hpp"
#include "engine/support/stored.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <linux/magic.h>
#include <random>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/vfs.h>
#include <unistd.h>

namespace cmutate::cmake {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Placement, root, base, mounted)

namespace {

constexpr std::string_view placement_format = "placement/1";
constexpr std::size_t shortest_name = 4;

Path placement_file(const Path& home) {
  return home.native() + ".place";
}

/// The innermost folder around all that the copy has. Copied folders keep their names, which projects may
/// read.
Path common_base(const CopyPlan& plan) {
  Path base = plan.copied.begin()->parent_path();
  const auto widen_for = [&](const Path& path) {
    while (!is_within(path.parent_path(), base)) base = base.parent_path();
  };
  for (const Path& folder : plan.folders()) widen_for(folder);
  for (const Path& stray : plan.strays) widen_for(stray);
  for (const Path& top : plan.copied)
    if (const std::optional<Path> git = enclosing_repository(top)) widen_for(*git);
  return base;
}

/// Root's tests may switch to other users. The copy is as open to them as the base: to all or to none. A
/// folder that is open to some is kept inside the copy, with its owner and mode.
fs::perms widen_for_other_users(Path& base) {
  if (geteuid() != 0) return fs::perms::owner_all;
  Path outermost_guarded;
  for (Path folder = base; folder.has_relative_path(); folder = folder.parent_path()) {
    struct stat status{};
    if (stat(folder.c_str(), &status) != 0 ||
        (status.st_uid == 0 && (status.st_mode & (S_IXGRP | S_IXOTH)) == 0))
      return fs::perms::owner_all;
    if ((status.st_mode & S_IXOTH) == 0) outermost_guarded = folder;
  }
  if (!outermost_guarded.empty()) base = outermost_guarded.parent_path();
  return fs::perms::owner_all | fs::perms::group_exec | fs::perms::others_exec;
}

/// The home that a folder with a short path was made for; empty for any other folder, and for one that
/// another user could have made or changed.
Path home_served_by(const Path& folder) {
  struct stat status{};
  std::error_code unreadable;
  if (lstat(folder.c_str(), &status) != 0 || !S_ISDIR(status.st_mode) || status.st_uid != geteuid() ||
      (status.st_mode & (S_IWGRP | S_IWOTH)) != 0)
    return {};
  return fs::read_symlink(folder / short_folder_marker, unreadable);
}

/// Nothing else deletes the folder of a work folder that is gone.
void remove_abandoned_folders(const Path& parent) {
  std::error_code unreadable;
  for (const Path& folder : std::vector<Path>(fs::directory_iterator(parent, unreadable), {})) {
    const Path home = folder.filename().native().starts_with('_') ? home_served_by(folder) : Path();
    std::error_code no_link;
    if (!home.empty() && fs::read_symlink(home, no_link) != folder && no_link != std::errc::permission_denied)
      no_link = try_remove_tree(folder); // what stays is tried again next time
  }
}

/// A build needs a disk with room on it, and programs that can be started. No one else may rename the folder.
bool can_hold_copy(const Path& parent, const Path& home) {
  constexpr std::uintmax_t plenty = std::uintmax_t{20} << 30U;
  struct statfs system{};
  struct stat status{};
  std::error_code unknown;
  return access(parent.c_str(), W_OK) == 0 && statfs(parent.c_str(), &system) == 0 &&
         system.f_type != TMPFS_MAGIC && (system.f_flags & ST_NOEXEC) == 0 &&
         lstat(parent.c_str(), &status) == 0 && S_ISDIR(status.st_mode) &&
         (status.st_uid == 0 || status.st_uid == geteuid()) &&
         ((status.st_mode & S_ISVTX) != 0 || (status.st_mode & (S_IWGRP | S_IWOTH)) == 0) &&
         fs::space(parent, unknown).available >=
             std::min(plenty, fs::space(home.parent_path(), unknown).available / 2);
}

std::string random_name(std::size_t most_letters) {
  constexpr std::string_view label = "_cmutate-";
  constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz0123456789";
  constexpr std::size_t random_letters = shortest_name - 1;
  std::string name(label.substr(0, std::max(most_letters, shortest_name) - random_letters));
  std::random_device random;
  for (std::size_t count = 0; count < random_letters; ++count) name += letters[random() % letters.size()];
  return name;
}

/// A new folder whose path is no longer than the base's, or else as short as can be; empty if there is no
/// place.
Path make_short_folder(const Path& home, const Path& base) {
  // /var/tmp outlasts a restart, and with it the build.
  std::vector<Path> parents = {"/var/tmp", "/tmp"};
  const auto room_in = [&](const Path& parent) {
    return base.native().size() - std::min(base.native().size(), parent.native().size() + 1);
  };
  if (room_in(parents.front()) < shortest_name) std::ranges::reverse(parents);
  for (const Path& parent : parents) {
    if (!can_hold_copy(parent, home)) continue;
    remove_abandoned_folders(parent);
    for (int attempt = 0; attempt < 100; ++attempt) {
      Path folder = parent / random_name(room_in(parent));
      if (mkdir(folder.c_str(), S_IRWXU) != 0) continue;
      // The link comes first, or another run could take the folder for abandoned.
      remove_tree(home);
      fs::create_directory_symlink(folder, home);
      fs::create_symlink(home, folder / short_folder_marker);
      return folder;
    }
  }
  return {};
}

Path short_folder_of(const Path& home) {
  std::error_code no_link;
  const Path folder = fs::read_symlink(home, no_link);
  return !no_link && home_served_by(folder) == home ? folder : Path();
}

Placement unmounted_placement(const Path& home, const CopyPlan& plan, bool for_other_machines) {
  Path base = common_base(plan);
  const fs::perms mode = widen_for_other_users(base);
  Path root;
  if (!for_other_machines) root = short_folder_of(home);
  if (!for_other_machines && root.empty()) root = make_short_folder(home, base);
  if (root.empty()) {
    remove_short_folder(home);
    fs::create_directories(root = home);
  }
  fs::permissions(root, mode);
  return {root, base};
}

Error hard_coded_error(const CopyPlan& plan, std::string_view obstacle, std::string_view other_cure) {
  return Error(
      fmt::format("the project names {} by its absolute path, so a copy would build and overwrite the "
                  "original; and {}",
                  plan.hard_coded.begin()->string(), obstacle),
      fmt::format("Write ${{PROJECT_SOURCE_DIR}} or ${{PROJECT_BINARY_DIR}} in its place, or {}.",
                  other_cure));
}

} // namespace

Placement mounted_placement(const Path& home, const CopyPlan& plan) {
  if (!plan.hard_coded.empty() && !has_mount_namespaces())
    throw hard_coded_error(plan, "this machine allows no mount namespace to hide the original",
                           "allow user namespaces");
  remove_short_folder(home);
  return {.root = home, .mounted = true};
}

Placement place_copy(const Path& home, const CopyPlan& plan, bool for_other_machines) {
  if (!plan.hard_coded.empty() && !plan.strays.empty())
    throw hard_coded_error(
        plan, "a copy that is mounted over it would reach the real " + plan.strays.begin()->string(),
        "keep the build within its folders");
  // Other machines may allow no mounts.
  const bool is_mounted =
      !plan.hard_coded.empty() || (has_mount_namespaces() && plan.strays.empty() && !for_other_machines);
  fs::create_directories(home.parent_path());
  Placement placement =
      is_mounted ? mounted_placement(home, plan) : unmounted_placement(home, plan, for_other_machines);
  store(placement_file(home), placement_format, placement);
  return placement;
}

Placement last_placement(const Path& home) {
  if (auto placement = load_stored<Placement>(placement_file(home), placement_format)) return *placement;
  throw Error(fmt::format("there is no copy of the project at {}", home.string()),
              "All machines must see the build folder and the work folder under the same paths.");
}

void empty_copy(const Path& root) {
  std::error_code missing;
  for (const Path& entry : std::vector<Path>(fs::directory_iterator(root, missing), {}))
    if (entry.filename() != short_folder_marker) remove_tree(entry);
}

void remove_short_folder(const Path& home) {
  if (const Path folder = short_folder_of(home); !folder.empty()) remove_tree(folder);
  if (fs::is_symlink(home)) fs::remove(home);
}

} // namespace cmutate::cmake
