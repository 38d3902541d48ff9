#include "adapters/cmake/copy/placement.hpp"

#include "adapters/cmake/copy/private_git.hpp"
#include "engine/os/linux/host.hpp"
#include "engine/support/digest.hpp"
#include "engine/support/environment.hpp"
#include "engine/support/error.hpp"
#include "engine/support/stored.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <random>
#include <sys/stat.h>
#include <unistd.h>

namespace cmutate::cmake {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Placement, root, base, mounted)

namespace {

Path user_cache_folder(const BuildLocation& location) {
  for (const Path& home : {Path(environment_variable("XDG_CACHE_HOME")) / "cmutate",
                           Path(environment_variable("HOME")) / ".cache/cmutate"}) {
    std::error_code code;
    if (!home.is_absolute() ||
        is_within(fs::weakly_canonical(home, code), fs::canonical(location.source_root)))
      continue;
    fs::create_directories(home, code);
    if (access(home.c_str(), W_OK) == 0) return home;
  }
  throw Error("CMutate needs a work folder outside the sources, but the user's cache folder is not usable",
              "Set XDG_CACHE_HOME to a writable folder, or use a build folder outside the sources.");
}

/// Removes the work folders whose build folder is gone. Nothing else would.
void remove_orphans(const Path& home) {
  for (const auto& entry : fs::directory_iterator(home)) {
    const Path marker = entry.path() / work_marker;
    std::error_code unknown;
    if (fs::exists(marker, unknown) && !fs::exists(read_file(marker), unknown) && !unknown)
      unknown = try_remove_tree(entry.path()); // what stays is tried again next time
  }
}

void link_outside(const BuildLocation& location) {
  const Path link = work_link(location);
  const Path home = user_cache_folder(location);
  const Path folder = home / digest_of(location.build_root.native()).substr(0, 12);
  remove_orphans(home);
  fs::create_directories(folder);
  fs::create_directories(link.parent_path());
  std::error_code code;
  if (fs::read_symlink(link, code) == folder) return;
  remove_tree(link);
  fs::create_directory_symlink(folder, link, code);
  if (code && code != std::errc::file_exists)
    throw Error(fmt::format("cannot make the link {}: {}", link.string(), code.message()));
}

constexpr std::string_view placement_format = "placement/1";
constexpr std::size_t shortest_name = 4;

Path placement_file(const Path& home) {
  return home.native() + ".place";
}

/// The deepest folder that contains everything in the copy. It lies above the copied folders, because a
/// project may read their names.
Path common_base(const CopyPlan& plan) {
  Path base = plan.copied.begin()->parent_path();
  const auto widen_for = [&](const Path& path) {
    while (!is_within(path.parent_path(), base)) base = base.parent_path();
  };
  for (const Path& folder : plan.folders()) widen_for(folder);
  for (const Path& escaping : plan.escaping_paths) widen_for(escaping);
  for (const Path& top : plan.copied)
    if (const std::optional<Path> git = enclosing_repository(top)) widen_for(*git);
  return base;
}

/// Tests that run as root may switch to another user, who needs the same access to the copy as to `base`.
/// Returns the mode for the copy's root. If a folder above `base` is open to only some users, moves `base`
/// above it, so that the copy includes that folder with its owner and mode.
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

/// The `home` that a folder with a short path belongs to. Empty for any other folder, and for one that
/// another user could have made or changed.
Path home_served_by(const Path& folder) {
  struct stat status{};
  std::error_code unreadable;
  if (lstat(folder.c_str(), &status) != 0 || !S_ISDIR(status.st_mode) || status.st_uid != geteuid() ||
      (status.st_mode & (S_IWGRP | S_IWOTH)) != 0)
    return {};
  return fs::read_symlink(folder / short_folder_marker, unreadable);
}

/// Removes the folders with short paths whose work folder is gone. Nothing else would.
void remove_abandoned_folders(const Path& parent) {
  std::error_code unreadable;
  for (const Path& folder : std::vector<Path>(fs::directory_iterator(parent, unreadable), {})) {
    const Path home = folder.filename().native().starts_with('_') ? home_served_by(folder) : Path();
    std::error_code no_link;
    if (!home.empty() && fs::read_symlink(home, no_link) != folder && no_link != std::errc::permission_denied)
      no_link = try_remove_tree(folder); // what stays is tried again next time
  }
}

/// A build needs a disk with free space that can run programs. No other user may be able to rename the copy.
bool can_hold_copy(const Path& parent, const Path& home) {
  constexpr std::uintmax_t plenty = std::uintmax_t{20} << 30U;
  struct stat status{};
  std::error_code unknown;
  return access(parent.c_str(), W_OK) == 0 && is_on_executable_disk(parent) &&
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

/// Makes a folder whose path is no longer than `base`, or else as short as possible. Empty if no parent
/// folder is suitable.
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

Path work_link(const BuildLocation& location) {
  return location.build_root / "cmutate/work";
}

Path make_work_root(const BuildLocation& location) {
  const Path link = work_link(location);
  const bool is_link = fs::is_symlink(link);
  const bool belongs_outside =
      is_link || is_within(location.build_root, location.source_root) ||
      is_within(fs::canonical(location.build_root), fs::canonical(location.source_root));
  if (belongs_outside && !(is_link && fs::exists(link))) link_outside(location);
  if (!fs::exists(link / work_marker) || !fs::exists(read_file(link / work_marker)))
    replace_file(link / work_marker, link.native());
  return fs::canonical(link);
}

Placement mounted_placement(const Path& home, const CopyPlan& plan) {
  if (!plan.hard_coded.empty() && !has_mount_namespaces())
    throw hard_coded_error(plan, "this machine allows no mount namespace to hide the original",
                           "allow user namespaces");
  remove_short_folder(home);
  return {.root = home, .mounted = true};
}

Placement place_copy(const Path& home, const CopyPlan& plan, bool for_other_machines) {
  if (!plan.hard_coded.empty() && !plan.escaping_paths.empty())
    throw hard_coded_error(
        plan, "a copy mounted over the original would use the real " + plan.escaping_paths.begin()->string(),
        "keep the build within its folders");
  // Other machines may allow no mounts.
  const bool is_mounted = !plan.hard_coded.empty() ||
                          (has_mount_namespaces() && plan.escaping_paths.empty() && !for_other_machines);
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
