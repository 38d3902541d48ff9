#include "engine/os/linux/guard/file_errors.hpp"

#include <fcntl.h>
#include <linux/magic.h>
#include <sys/vfs.h>

namespace cmutate {
namespace {

class UnconfinedErrors {
public:
  explicit UnconfinedErrors(bool mounts_are_read_only) : mounts_are_read_only_(mounts_are_read_only) {}

  int of(const FileCall& call) const {
    const FoundFile& file = call.file;
    if (file.path.empty()) return call.destination ? of_making(*call.destination) : 0;
    if (call.effect() == Effect::open_file) return of_opening(call);
    if (call.effect() == Effect::make_file) return of_making(file);
    if (!file.status) return ENOENT;
    switch (call.effect()) {
    case Effect::remove_file:
      return of_removing(file);
    case Effect::write_file:
      return of_writing(file);
    case Effect::link_file:
      return of_making(*call.destination);
    case Effect::rename_file:
      if (const int error = of_removing(file); error != 0) return error;
      return call.destination->status ? of_removing(*call.destination) : of_making(*call.destination);
    default:
      return is_owner(*file.status) || of_writing(file) == 0 ? 0 : EPERM;
    }
  }

private:
  static bool is_owner(const struct stat& status) {
    return AsUserOf::current_user() == 0 || AsUserOf::current_user() == status.st_uid;
  }

  int of_opening(const FileCall& call) const {
    const FoundFile& file = call.file;
    const bool makes = (call.open_flags & O_CREAT) != 0;
    if (!file.status) return makes ? of_making(file) : ENOENT;
    if (makes && (call.open_flags & O_EXCL) != 0) return EEXIST;
    if (S_ISLNK(file.status->st_mode)) return ELOOP;
    if (S_ISDIR(file.status->st_mode) && !call.opens_nameless_file()) return EISDIR;
    return of_writing(file);
  }

  int of_making(const FoundFile& file) const {
    if (file.status) return EEXIST;
    // Tests like to name a path there as one that even root cannot make.
    struct statfs system = {};
    if (statfs(file.path.parent_path().c_str(), &system) == 0) {
      if (system.f_type == PROC_SUPER_MAGIC) return ENOENT;
      if (system.f_type == SYSFS_MAGIC) return EACCES;
    }
    return of_writing({.path = file.path.parent_path(), .by_stand_in = file.by_stand_in});
  }

  int of_removing(const FoundFile& file) const {
    const Path folder = file.path.parent_path();
    struct stat status = {};
    const bool is_sticky = stat(folder.c_str(), &status) == 0 && (status.st_mode & S_ISVTX) != 0;
    if (is_sticky && !is_owner(status) && !is_owner(*file.status)) return EPERM;
    return of_writing({.path = folder, .by_stand_in = file.by_stand_in});
  }

  /// Without AT_EACCESS the rights that the supervisor has in its own user namespace do not count.
  int of_writing(const FoundFile& file) const {
    if (faccessat(AT_FDCWD, file.path.c_str(), W_OK, AsUserOf::is_other_user() ? AT_EACCESS : 0) == 0)
      return 0;
    // A path that only a stand-in has is left to the call on that stand-in.
    return (errno == EROFS && mounts_are_read_only_) || (errno == ENOENT && file.by_stand_in) ? 0 : errno;
  }

  bool mounts_are_read_only_;
};

} // namespace

int unconfined_error(const FileCall& call, bool mounts_are_read_only) {
  return UnconfinedErrors(mounts_are_read_only).of(call);
}

} // namespace cmutate
