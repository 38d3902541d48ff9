#include "engine/process/supervisor/mounted_view.hpp"

#include <algorithm>
#include <fcntl.h>
#include <fstream>
#include <sched.h>
#include <sys/mount.h>

namespace cmutate {
namespace {

Descriptor open_place(const Path& path) {
  return Descriptor(checked(open(path.c_str(), O_PATH | O_CLOEXEC), "cannot open " + path.native()));
}

/// Also spares mount options the escaping of commas and colons.
std::string path_of(const Descriptor& place) {
  return "/proc/self/fd/" + std::to_string(place.get());
}

bool holds_files(const Path& folder) {
  std::error_code gone;
  return !fs::is_empty(folder, gone) || gone;
}

void discard(const Path& path) {
  if (!path.empty()) (void)try_remove_tree(path);
}

} // namespace

MountedView::~MountedView() {
  unmount_down_to(0);
  discard(view_.layers);
  discard(view_.scratch);
}

void MountedView::prepare(View view) {
  view_ = std::move(view);
  for (const Path& folder : view_.emptied) fs::create_directories(folder);
  if (!view_.overlaid.empty() || !view_.mounts.empty()) enter_namespace();
  if (!view_.overlaid.empty()) {
    fs::create_directories(view_.layers);
    layers_ = open_place(view_.layers);
  }
  for (const Path& folder : view_.overlaid) overlays_.push_back({folder, open_place(folder)});
  for (const Path& folder : view_.real) real_.push_back(open_place(folder));
  overlay_positions_.resize(overlays_.size());
  mount_all(0);
}

int MountedView::rules(Signalling signalling) {
  if (view_.writable.empty()) return -1;
  if (!rules_.contains(signalling)) rules_[signalling] = make_landlock_rules(view_.writable, signalling);
  return rules_[signalling].get();
}

void MountedView::enter_namespace() {
  const uid_t user = geteuid();
  const gid_t group = getegid();
  if (unshare(CLONE_NEWNS) != 0) {
    checked(unshare(CLONE_NEWUSER | CLONE_NEWNS), "cannot make a mount namespace");
    in_user_namespace_ = true;
    std::ofstream("/proc/self/setgroups") << "deny";
    std::ofstream("/proc/self/uid_map") << user << ' ' << user << " 1";
    std::ofstream("/proc/self/gid_map") << group << ' ' << group << " 1";
  }
  checked(mount(nullptr, "/", nullptr, MS_REC | MS_SLAVE, nullptr), "cannot keep mounts private");
}

Path MountedView::layers() const {
  return path_of(layers_);
}

void MountedView::mount_all(std::size_t first_overlay) {
  for (std::size_t index = first_overlay; index < overlays_.size(); ++index) {
    overlay_positions_[index] = mounted_.size();
    mount_overlay(overlays_[index]);
    for (std::size_t real = 0; real < real_.size(); ++real)
      if (is_within(view_.real[real], overlays_[index].folder)) bind(path_of(real_[real]), view_.real[real]);
  }
  for (const BindMount& each : view_.mounts) bind(each.source, each.target);
  rules_.clear(); // they name inodes, which are new
}

// Each mount gets new layers: a fork server may still hold the old ones, and the kernel refuses to share
// them.
void MountedView::mount_overlay(Overlay& overlay) {
  if (!overlay.upper.empty()) discard(overlay.upper.parent_path());
  const Path layer = layers() / std::to_string(++layer_count_);
  overlay.upper = layer / "upper";
  fs::create_directories(overlay.upper);
  fs::create_directory(layer / "work");
  fs::permissions(overlay.upper, fs::status(path_of(overlay.lower)).permissions());
  const std::string options =
      "volatile,lowerdir=" + path_of(overlay.lower) + ",upperdir=" + overlay.upper.native() +
      ",workdir=" + (layer / "work").native() + (in_user_namespace_ ? ",userxattr" : ",redirect_dir=on");
  checked(mount("overlay", overlay.folder.c_str(), "overlay", 0, options.c_str()),
          "cannot mount an overlay on " + overlay.folder.native());
  mounted_.push_back(overlay.folder);
}

void MountedView::bind(const Path& source, const Path& target) {
  checked(mount(source.c_str(), target.c_str(), nullptr, MS_BIND, nullptr),
          "cannot mount " + target.native());
  mounted_.push_back(target);
}

void MountedView::unmount_down_to(std::size_t count) {
  for (; mounted_.size() > count; mounted_.pop_back()) umount2(mounted_.back().c_str(), MNT_DETACH);
}

bool MountedView::changed() const {
  return std::ranges::any_of(view_.emptied, holds_files) ||
         std::ranges::any_of(overlays_, holds_files, &Overlay::upper);
}

Path MountedView::lasting_way_to(const Path& file) const {
  const auto covers = [&](const BindMount& each) { return is_within(file, each.target); };
  if (changed() || std::ranges::any_of(view_.mounts, covers)) return file;
  for (const Overlay& overlay : overlays_)
    if (is_within(file, overlay.folder))
      return path_of(overlay.lower) / file.lexically_relative(overlay.folder);
  return file;
}

bool MountedView::reset() {
  if (!changed()) return false;
  for (const Path& folder : view_.emptied) {
    if (!holds_files(folder)) continue;
    discard(folder);
    fs::create_directories(folder);
  }
  const auto written = std::ranges::find_if(overlays_, holds_files, &Overlay::upper);
  if (written == overlays_.end()) return true;
  const auto first = static_cast<std::size_t>(written - overlays_.begin());
  unmount_down_to(overlay_positions_[first]);
  mount_all(first);
  return true;
}

} // namespace cmutate
