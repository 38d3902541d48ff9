#include "engine/os/linux/supervisor/mounted_view.hpp"

#include "engine/os/linux/landlock.hpp"

#include <algorithm>
#include <fcntl.h>
#include <fstream>
#include <memory>
#include <mntent.h>
#include <ranges>
#include <sched.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

namespace cmutate {
namespace {

/// Enters a new mount namespace, and also a user namespace if that is required. Returns whether it was.
bool enter_mount_namespace() {
  const uid_t user = geteuid();
  const gid_t group = getegid();
  const bool needs_user_namespace = unshare(CLONE_NEWNS) != 0;
  if (needs_user_namespace) {
    checked(unshare(CLONE_NEWUSER | CLONE_NEWNS), "cannot make a mount namespace");
    std::ofstream("/proc/self/setgroups") << "deny";
    std::ofstream("/proc/self/uid_map") << user << ' ' << user << " 1";
    std::ofstream("/proc/self/gid_map") << group << ' ' << group << " 1";
  }
  checked(mount(nullptr, "/", nullptr, MS_REC | MS_SLAVE, nullptr), "cannot keep mounts private");
  return needs_user_namespace;
}

Descriptor open_place(const Path& path) {
  return Descriptor(checked(open(path.c_str(), O_PATH | O_CLOEXEC), "cannot open " + path.native()));
}

/// A path to an open place that no later mount hides, and that has no comma or colon to escape.
Path path_of(const Descriptor& place) {
  return "/proc/self/fd/" + std::to_string(place.get());
}

std::vector<Path> mount_points() {
  const std::unique_ptr<FILE, int (*)(FILE*)> table(setmntent("/proc/self/mounts", "r"), endmntent);
  checked(table ? 0 : -1, "cannot list the mounts");
  std::vector<Path> points;
  while (const mntent* entry = getmntent(table.get())) points.emplace_back(entry->mnt_dir);
  return points;
}

void bind_mount(const Path& source, const Path& target, bool with_submounts = false) {
  checked(mount(source.c_str(), target.c_str(), nullptr, MS_BIND | (with_submounts ? MS_REC : 0), nullptr),
          "cannot mount " + target.native());
}

/// Returns false if the mount could not be changed.
bool set_read_only(const Path& mount_point, bool read_only) {
  struct statvfs status = {};
  if (statvfs(mount_point.c_str(), &status) != 0) return false;
  // A user namespace may not lift these. They have the same values as their MS_ twins.
  const unsigned long kept = status.f_flag & (ST_NOSUID | ST_NODEV | ST_NOEXEC);
  return mount(nullptr, mount_point.c_str(), nullptr,
               MS_REMOUNT | MS_BIND | kept | (read_only ? MS_RDONLY : 0), nullptr) == 0;
}

/// Mounts an overlay that keeps its changes in `layer`/upper.
void mount_overlay_layer(const Path& lower, const Path& layer, const Path& target, bool in_user_namespace) {
  const Path upper = layer / "upper";
  fs::create_directories(upper);
  fs::create_directory(layer / "work");
  // The overlay's top folder takes its owner and mode from the upper one.
  struct stat top = {};
  checked(stat(lower.c_str(), &top), "cannot examine " + target.native());
  if (!in_user_namespace) checked(chown(upper.c_str(), top.st_uid, top.st_gid), "cannot make an overlay");
  chmod(upper.c_str(), top.st_mode);
  const std::string options = "volatile,lowerdir=" + lower.native() + ",upperdir=" + upper.native() +
                              ",workdir=" + (layer / "work").native() +
                              (in_user_namespace ? ",userxattr" : ",redirect_dir=on");
  checked(mount("overlay", target.c_str(), "overlay", 0, options.c_str()),
          "cannot mount an overlay on " + target.native());
}

bool holds_files(const Path& folder) {
  std::error_code gone;
  return !fs::is_empty(folder, gone) || gone;
}

void discard(const Path& path) {
  if (!path.empty()) (void)try_remove_tree(path);
}

void unmount_all(std::vector<Path>& mounted) {
  for (; !mounted.empty(); mounted.pop_back()) umount2(mounted.back().c_str(), MNT_DETACH);
}

Path rebased(const Path& file, const Path& folder, const Descriptor& place) {
  return file == folder ? path_of(place) : path_of(place) / file.lexically_relative(folder);
}

} // namespace

MountedView::~MountedView() {
  for (const Path& file : shown_) umount2(file.c_str(), MNT_DETACH);
  unmount_all(mounted_above_);
  for (Overlay& overlay : std::views::reverse(overlays_)) unmount_all(overlay.mounted);
  unmount_all(mounted_below_);
  discard(view_.layers);
  discard(view_.scratch);
}

void MountedView::prepare(View view) {
  view_ = std::move(view);
  for (const Path& folder : view_.emptied) fs::create_directories(folder);
  const bool wants_overlays = !view_.overlaid.empty() || !view_.overlaid_if_possible.empty();
  if (wants_overlays) fs::create_directories(view_.layers);
  if (wants_overlays || !view_.mounts.empty() || view_.read_only) {
    in_user_namespace_ = enter_mount_namespace();
    has_own_ipc_ = view_.guarded && unshare(CLONE_NEWIPC) == 0;
    choose_overlays();
    note_devices();
    if (view_.read_only) make_rest_read_only();
    if (!overlays_.empty()) layers_ = open_place(view_.layers);
    for (Overlay& overlay : overlays_) overlay.lower = open_place(overlay.folder);
    for (const Path& folder : view_.real) real_.push_back(open_place(folder));
    mount_below_overlays();
  }
  for (auto overlay = overlays_.begin(); overlay != overlays_.end();) {
    try {
      mount_overlay(*overlay);
      ++overlay;
    } catch (const std::system_error&) {
      if (std::ranges::count(view_.overlaid, overlay->folder) > 0) throw;
      unmount_all(overlay->mounted);
      overlay = overlays_.erase(overlay);
    }
  }
  mount_above_overlays();
  list_places();
}

// An overlay would hide what is mounted below its folder.
void MountedView::choose_overlays() {
  if (view_.overlaid.empty() && view_.overlaid_if_possible.empty()) return;
  const std::vector<Path> points = mount_points();
  for (const Path& folder : view_.overlaid_if_possible) {
    const auto lies_below = [&](const Path& point) { return point != folder && is_within(point, folder); };
    const auto covers = [&](const Overlay& earlier) { return is_within(folder, earlier.folder); };
    if (std::ranges::none_of(points, lies_below) && std::ranges::none_of(overlays_, covers))
      overlays_.push_back({folder});
  }
  for (const Path& folder : view_.overlaid) overlays_.push_back({folder});
}

void MountedView::note_devices() {
  std::vector<Path> folders = overlaid_folders();
  for (const auto* more : {&view_.temporary, &view_.real})
    folders.insert(folders.end(), more->begin(), more->end());
  for (const BindMount& each : view_.mounts) folders.push_back(fs::weakly_canonical(each.target));
  for (const Path& folder : folders)
    if (struct stat status = {}; stat(folder.c_str(), &status) == 0) devices_[folder] = status.st_dev;
}

void MountedView::make_rest_read_only() {
  for (const Path& point : mount_points())
    if (!is_within(point, "/proc") && !set_read_only(point, true) && access(point.c_str(), W_OK) == 0)
      checked(-1, "cannot make " + point.native() + " read-only");
  std::vector<Path> open = view_.temporary;
  if (!overlays_.empty()) open.push_back(view_.layers.parent_path());
  for (const auto* folders : {&view_.real, &view_.own})
    open.insert(open.end(), folders->begin(), folders->end());
  for (const Path& folder : open) {
    if (access(folder.c_str(), W_OK) == 0 || errno != EROFS) continue;
    bind_mount(folder, folder, /*with_submounts=*/true);
    set_read_only(folder, false);
  }
}

void MountedView::mount_below_overlays() {
  for (const BindMount& each : view_.mounts) mounts_.push_back({open_place(each.source)});
  for (std::size_t index = 0; index < mounts_.size(); ++index) {
    bind(path_of(mounts_[index].source), view_.mounts[index], mounted_below_);
    mounts_[index].stable_target = open_place(view_.mounts[index].target);
  }
}

// Each mount gets new layers: a fork server may still hold the old ones, and the kernel refuses to share
// them.
void MountedView::mount_overlay(Overlay& overlay) {
  if (!overlay.upper.empty()) discard(overlay.upper.parent_path());
  const Path layer = path_of(layers_) / std::to_string(++layer_count_);
  overlay.upper = layer / "upper";
  mount_overlay_layer(path_of(overlay.lower), layer, overlay.folder, in_user_namespace_);
  overlay.mounted.push_back(overlay.folder);
  for (std::size_t index = 0; index < real_.size(); ++index) {
    const Path& real = view_.real[index];
    if (real == overlay.folder || !is_within(real, overlay.folder)) continue;
    bind_mount(path_of(real_[index]), real, /*with_submounts=*/true);
    overlay.mounted.push_back(real);
  }
}

void MountedView::mount_above_overlays() {
  landlock_rules_.reset(); // they name inodes, which are new
  if (overlays_.empty()) return;
  std::vector<Descriptor> overlaid_sources;
  overlaid_sources.reserve(view_.mounts.size());
  for (const BindMount& each : view_.mounts)
    overlaid_sources.push_back(is_own(each.source) ? open_place(each.source) : Descriptor());
  for (std::size_t index = 0; index < mounts_.size(); ++index)
    bind(path_of(overlaid_sources[index] ? overlaid_sources[index] : mounts_[index].source),
         view_.mounts[index], mounted_above_);
}

void MountedView::bind(const Path& source, const BindMount& mount, std::vector<Path>& mounted) {
  try {
    bind_mount(source, mount.target);
  } catch (const std::system_error&) {
    // A user namespace may not bind a folder without the mounts that it inherited below that folder.
    bind_mount(source, mount.target, /*with_submounts=*/true);
  }
  mounted.push_back(mount.target);
  // Landlock's rule for a folder above the target would let a child change the user's files through it.
  const bool is_foreign = !view_.own.empty() && !is_own(mount.source);
  if ((mount.read_only || is_foreign) && !set_read_only(mount.target, true))
    checked(-1, "cannot make " + mount.target.native() + " read-only");
  // Such a mount may hold a folder that children are to write to, as the work folder holds coverage counts.
  for (std::size_t index = 0; is_foreign && index < real_.size(); ++index) {
    if (!is_within(view_.real[index], mount.target)) continue;
    bind_mount(path_of(real_[index]), view_.real[index]);
    mounted.push_back(view_.real[index]);
  }
}

bool MountedView::is_own(const Path& path) const {
  const auto holds = [&](const Path& folder) { return is_within(path, folder); };
  return std::ranges::any_of(view_.own, holds);
}

void MountedView::list_places() {
  using enum Place::Kind;
  places_ = {{"/", outside}};
  for (const Path& folder : view_.temporary) places_.push_back({folder, temporary});
  for (const char* name : {"null", "zero", "full", "tty", "ptmx", "pts", "random", "urandom"})
    places_.push_back({Path("/dev") / name, device});
  for (const Overlay& overlay : overlays_) {
    std::erase_if(places_, [&](const Place& place) { return is_within(place.folder, overlay.folder); });
    places_.push_back({overlay.folder, own});
  }
  for (const Path& folder : view_.real) places_.push_back({folder, writable});
  for (const Path& folder : view_.own) places_.push_back({folder, own});
  for (const BindMount& each : view_.mounts)
    places_.push_back({fs::weakly_canonical(each.target), is_own(each.source) ? own : outside});
  std::ranges::stable_sort(places_, {}, [](const Place& place) { return place.folder.native().size(); });
}

const Place& MountedView::place_of(const Path& path) const {
  for (const Place& place : std::views::reverse(places_))
    if (is_within(path, place.folder)) return place;
  return places_.front();
}

std::vector<Path> MountedView::overlaid_folders() const {
  std::vector<Path> folders(overlays_.size());
  std::ranges::transform(overlays_, folders.begin(), &Overlay::folder);
  return folders;
}

bool MountedView::overlay_can_change(const Path& path) const {
  if (!in_user_namespace_ || overlays_.empty()) return true;
  const Path& top = place_of(path).folder;
  for (Path above = path; above != top; above = above.parent_path())
    if (struct stat status = {};
        lstat(above.c_str(), &status) == 0 && (status.st_uid != geteuid() || status.st_gid != getegid()))
      return false;
  return true;
}

bool MountedView::overlay_can_move_folder(const Path& path) const {
  return !in_user_namespace_ || overlays_.empty() || place_of(path).kind != Place::Kind::own;
}

bool MountedView::separates(const Path& first, const Path& second) const {
  const auto left = devices_.find(place_of(first).folder);
  const auto right = devices_.find(place_of(second).folder);
  return left != right && left != devices_.end() && right != devices_.end() && left->second == right->second;
}

Path MountedView::in_source(const Path& file) const {
  const Path& folder = place_of(file).folder;
  for (const BindMount& each : std::views::reverse(view_.mounts))
    if (fs::weakly_canonical(each.target) == folder) return each.source / file.lexically_relative(folder);
  return file;
}

int MountedView::landlock_rules() {
  if (!view_.guarded) return -1;
  if (!landlock_rules_) {
    std::vector<Path> folders = {"/proc"}; // the guard lets a process write only to its own run's entries
    for (const Place& place : places_)
      if (place.kind != Place::Kind::outside) folders.push_back(place.folder);
    landlock_rules_ = make_landlock_rules(folders);
  }
  return landlock_rules_->get();
}

void MountedView::edit(const Path& file, const std::string& text) const {
  const Path real = fs::canonical(file);
  if (place_of(real).kind != Place::Kind::own)
    throw std::runtime_error("cannot edit " + real.native() + ", which lies outside the project's copy");
  const fs::perms mode = fs::status(real).permissions();
  fs::permissions(real, fs::perms::owner_write, fs::perm_options::add);
  const bool is_written = static_cast<bool>(std::ofstream(real, std::ios::binary) << text << std::flush);
  checked(is_written ? 0 : -1, "cannot write " + real.native());
  fs::permissions(real, mode);
  // The kernel's own stamps are coarse, and could equal that of an object built a moment ago.
  fs::last_write_time(real, fs::file_time_type::clock::now());
}

bool MountedView::changed() const {
  return std::ranges::any_of(view_.emptied, holds_files) ||
         std::ranges::any_of(overlays_, holds_files, &Overlay::upper);
}

Path MountedView::stable_path_to(const Path& file) const {
  if (changed()) return file;
  for (std::size_t index = mounts_.size(); index-- > 0;)
    if (const Path& target = view_.mounts[index].target; is_within(file, target))
      return rebased(file, target, mounts_[index].stable_target);
  return beneath_overlay(file).value_or(file);
}

std::optional<Path> MountedView::beneath_overlay(const Path& file) const {
  for (const Overlay& overlay : overlays_)
    if (is_within(file, overlay.folder)) return rebased(file, overlay.folder, overlay.lower);
  return std::nullopt;
}

void MountedView::show_real(const Path& file) {
  bind_mount(beneath_overlay(file).value(), file);
  shown_.insert(file);
}

bool MountedView::reset() {
  for (const Path& file : std::exchange(shown_, {})) umount2(file.c_str(), MNT_DETACH);
  if (!changed()) return false;
  for (const Path& folder : view_.emptied) {
    if (!holds_files(folder)) continue;
    discard(folder);
    fs::create_directories(folder);
  }
  std::vector<Overlay*> stale;
  for (Overlay& overlay : overlays_) {
    const auto holds_it = [&](const Overlay* outer) { return is_within(overlay.folder, outer->folder); };
    if (holds_files(overlay.upper) || std::ranges::any_of(stale, holds_it)) stale.push_back(&overlay);
  }
  if (stale.empty()) return true;
  unmount_all(mounted_above_);
  for (Overlay* overlay : std::views::reverse(stale)) unmount_all(overlay->mounted);
  for (Overlay* overlay : stale) mount_overlay(*overlay);
  mount_above_overlays();
  return true;
}

} // namespace cmutate
