#include "engine/os/linux/supervisor/mounts.hpp"

#include <fcntl.h>
#include <fstream>
#include <memory>
#include <mntent.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

namespace cmutate {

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

void bind_mount(const Path& source, const Path& target, bool with_submounts) {
  checked(mount(source.c_str(), target.c_str(), nullptr, MS_BIND | (with_submounts ? MS_REC : 0), nullptr),
          "cannot mount " + target.native());
}

bool set_read_only(const Path& mount_point, bool read_only) {
  struct statvfs status = {};
  if (statvfs(mount_point.c_str(), &status) != 0) return false;
  // A user namespace may not lift these. They have the same values as their MS_ twins.
  const unsigned long kept = status.f_flag & (ST_NOSUID | ST_NODEV | ST_NOEXEC);
  return mount(nullptr, mount_point.c_str(), nullptr,
               MS_REMOUNT | MS_BIND | kept | (read_only ? MS_RDONLY : 0), nullptr) == 0;
}

void mount_overlay(const Path& lower, const Path& layer, const Path& target, bool in_user_namespace) {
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

} // namespace cmutate
