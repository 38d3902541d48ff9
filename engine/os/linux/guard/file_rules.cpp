#include "engine/os/linux/guard/file_rules.hpp"

#include "engine/os/linux/guard/sockets.hpp"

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
    // Tests often use a path in /proc or /sys as one that even root cannot create.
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

/// The error that the call would get even without confinement, or 0. Such a failure is the mutant's own, and
/// can kill it. `mounts_are_read_only` says that CMutate itself made the mounts read-only.
int unconfined_error(const FileCall& call, bool mounts_are_read_only) {
  return UnconfinedErrors(mounts_are_read_only).of(call);
}

Answer deny_file_call(const FileCall& call, const FoundFile& file) {
  const bool is_destination = &file != &call.file;
  return Answer::denial(OutsideAccess::Kind::file,
                        std::string(is_destination ? "write to" : call.call.entry->verb) + " " +
                            file.path.native());
}

/// The process that a path in /proc belongs to, or 0.
pid_t process_of(const Path& path) {
  return is_within(path, "/proc") ? std::atoi(path.lexically_relative("/proc").c_str()) : 0;
}

/// Whether the supervisor can open it without waiting for anybody.
bool opens_at_once(const FoundFile& file) {
  return !file.status || !S_ISFIFO(file.status->st_mode);
}

} // namespace

FileRules::FileRules(const MountedView& view, const RunProcesses& run)
    : view_(view), run_(run), stand_ins_(view.spec().scratch / "stand-ins") {}

void FileRules::begin_run(const Launch& launch) {
  allowed_ = AllowedActs(launch);
  passing_paths_.clear();
  for (const Path& path : launch.transient_files)
    if (view_.place_of(path).kind == Place::Kind::writable) passing_paths_.insert(path);
}

FoundFile FileRules::find(const Call& call, const Path& text, Links links) const {
  return look_up(call, AT_FDCWD, text, links, stand_ins_);
}

bool FileRules::is_runs_own(const Path& path) {
  const Place& place = view_.place_of(path);
  return place.kind == Place::Kind::own || (place.kind == Place::Kind::temporary && created_.holds(path));
}

FileRules::Permission FileRules::permission_for(const FoundFile& file, Effect effect) {
  if (file.path.empty()) return Permission::granted;
  if (stand_ins_.covers(file.path)) return Permission::none;
  const Place& place = view_.place_of(file.path);
  switch (place.kind) {
  case Place::Kind::own:
    return view_.overlay_can_change(file.path) ? Permission::granted : Permission::none;
  case Place::Kind::writable: {
    const bool passes = !file.status && (passing_paths_.contains(file.path) ||
                                         created_passing_.holds(file.path.parent_path()));
    return passes ? Permission::new_temporary_file : Permission::granted;
  }
  case Place::Kind::temporary:
    return permission_in_temporary_folder(file, effect);
  default:
    const bool may_write = place.kind == Place::Kind::device || run_.contains(process_of(file.path));
    return may_write && effect == Effect::open_file ? Permission::granted : Permission::none;
  }
}

FileRules::Permission FileRules::permission_in_temporary_folder(const FoundFile& file, Effect effect) {
  if (!file.status) {
    const std::optional<OutsideAccess> act = act_of_making(file.path);
    return !act || allowed_.allow(act->text) ? Permission::new_temporary_file : Permission::none;
  }
  // A server removes the socket that its last run left, which holds no data and which no stand-in can
  // replace.
  const bool clears_dead_socket = allowed_.is_unmutated() && effect == Effect::remove_file &&
                                  S_ISSOCK(file.status->st_mode) && !is_bound(file.path);
  return clears_dead_socket || created_.holds(file.path) ? Permission::granted : Permission::none;
}

std::optional<OutsideAccess> FileRules::act_of_making(const Path& file) {
  const Place& place = view_.place_of(file);
  const Path folder = file.parent_path();
  if (place.kind != Place::Kind::temporary || folder == place.folder || created_.holds(folder))
    return std::nullopt;
  return OutsideAccess{OutsideAccess::Kind::file, "make files in " + folder.native(), /*denied=*/false};
}

Answer FileRules::check(const Call& call, bool with_stand_ins) {
  // Another user may not enter the scratch folder, and still has to find the probe memory there.
  if (call.entry->effect == Effect::open_file && AsUserOf::is_other_user() &&
      call.read_text(call.argument(call.entry->file.path)) == view_.spec().probe_memory) {
    const AsUserOf supervisor(getpid());
    return Answer::opened(open(view_.spec().probe_memory.c_str(), O_RDWR | O_CLOEXEC), O_CLOEXEC);
  }
  const FileCall file_call(call, stand_ins_);
  for (const FoundFile* file : {&file_call.file, file_call.destination ? &*file_call.destination : nullptr})
    if (file != nullptr && file->error != 0)
      return file->by_stand_in ? Answer::failure(file->error) : Answer();
  const bool only_looks = file_call.effect() == Effect::look_at_file ||
                          (file_call.effect() == Effect::open_file && !file_call.opens_to_write());
  return only_looks ? check_look(file_call) : check_change(file_call, with_stand_ins);
}

Answer FileRules::check_look(const FileCall& call) {
  const FoundFile& file = call.file;
  const bool lists_changed_folder =
      call.effect() == Effect::open_file && stand_ins_.covers_part_of(file.path);
  if (file.path.empty() || (!file.by_stand_in && !lists_changed_folder)) return {};
  const bool can_show =
      !lists_changed_folder || (view_.place_of(file.path).folder != file.path && stand_ins_.cover(file.path));
  if (can_show && call.can_be_repeated() && opens_at_once(file))
    return call.repeat_on(stand_ins_.locate(file.path));
  const std::string verb(call.effect() == Effect::open_file ? "read" : call.call.entry->verb);
  Answer answer = Answer::denial(OutsideAccess::Kind::file, verb + " its changed " + file.path.native());
  // Any other call gets the real file, and the denial is recorded as a possible cause of failure. `execve` is
  // refused, because the real program would be mistaken for the changed one.
  if (!call.call.entry->name.starts_with("execve")) answer.result.reset();
  return answer;
}

Answer FileRules::check_change(const FileCall& call, bool with_stand_ins) {
  const Permission on_file = permission_for(call.file, call.effect());
  const Permission on_destination =
      call.destination ? permission_for(*call.destination, call.effect()) : Permission::granted;
  const bool by_stand_in = call.file.by_stand_in || (call.destination && call.destination->by_stand_in);
  if (on_file != Permission::none && on_destination != Permission::none && !by_stand_in) {
    const bool lands_in_temporary_folder = on_file == Permission::new_temporary_file ||
                                           on_destination == Permission::new_temporary_file ||
                                           (call.destination && created_.holds(call.destination->path));
    if (lands_in_temporary_folder) return make_temporary_file(call);
    return call.destination ? move_within_view(call) : Answer();
  }
  if (call.opens_nameless_file() && view_.place_of(call.file.path).kind == Place::Kind::temporary) return {};
  if (const int error = unconfined_error(call, view_.may_be_read_only(call.file.path)); error != 0)
    return Answer::failure(error);
  if (with_stand_ins && call.can_be_repeated()) return use_stand_ins(call);
  return deny_file_call(call,
                        on_file == Permission::none || !call.destination ? call.file : *call.destination);
}

// The view's mounts must not fail a rename or link that works for the user.
Answer FileRules::move_within_view(const FileCall& call) const {
  const bool moves_folder = call.file.status && S_ISDIR(call.file.status->st_mode);
  const bool kernel_can = !view_.separates(call.file.path, call.destination->path) &&
                          (!moves_folder || view_.overlay_can_move_folder(call.file.path));
  if (kernel_can) return {};
  return call.repeat_across_mounts(view_.in_source(call.file.path), view_.in_source(call.destination->path));
}

// The supervisor creates the file itself, which is the only proof that the file belongs to the run.
Answer FileRules::make_temporary_file(const FileCall& call) {
  const bool opens = call.effect() == Effect::open_file;
  if (opens ? (call.open_flags & O_CREAT) == 0 : call.effect() != Effect::make_file && !call.destination)
    return Answer::failure(ENOENT);
  const FoundFile& made = call.destination ? *call.destination : call.file;
  if (!call.can_be_repeated()) return deny_file_call(call, made);
  const bool comes_from_own_folder =
      call.destination && view_.place_of(call.file.path).kind == Place::Kind::own;
  const std::optional<OutsideAccess> act = act_of_making(made.path);
  FileCall exclusive = call;
  exclusive.open_flags |= O_EXCL;
  Answer answer = call.file.path.empty() && call.effect() == Effect::link_file
                      ? Answer::outcome(linkat(AT_FDCWD, call.file.link.c_str(), AT_FDCWD, made.path.c_str(),
                                               AT_SYMLINK_FOLLOW))
                      : exclusive.repeat_on(call.file.path, made.path);
  if (answer.file || answer.result == 0) {
    CreatedFiles& record = record_for(made.path);
    comes_from_own_folder ? record.add_tree(made.path) : record.add(made.path);
    answer.act = act;
    answer.takes_fixed_name = act.has_value(); // no other means tells whether the name there is a fixed one
  }
  const bool lost_race = opens && answer.result == -EEXIST && (call.open_flags & O_EXCL) == 0;
  if (!lost_race) return answer;
  return view_.place_of(made.path).kind == Place::Kind::writable ? Answer() : deny_file_call(call, call.file);
}

Answer FileRules::use_stand_ins(const FileCall& call) {
  if (call.opens_nameless_file()) return call.repeat_on(view_.spec().scratch);
  for (const FoundFile* file : {&call.file, call.destination ? &*call.destination : nullptr}) {
    if (file == nullptr) continue;
    if (file->path.empty() || !opens_at_once(*file) ||
        (permission_for(*file, call.effect()) != Permission::granted && !stand_ins_.cover(file->path)))
      return deny_file_call(call, *file);
  }
  const Path place = stand_ins_.locate(call.file.path);
  if (!call.destination) return call.repeat_on(place);
  const Path destination = stand_ins_.locate(call.destination->path);
  Answer answer = call.repeat_across_mounts(place, destination);
  if (answer.result == 0 && view_.place_of(destination).kind == Place::Kind::temporary)
    created_.add_tree(destination);
  return answer;
}

Answer FileRules::check_new_socket(const FoundFile& socket) {
  if (socket.error != 0 && !socket.by_stand_in) return {};
  if (socket.status) return Answer::failure(EADDRINUSE);
  const Permission permission =
      socket.by_stand_in ? Permission::none : permission_for(socket, Effect::make_file);
  if (permission == Permission::new_temporary_file) record_for(socket.path).expect_socket(socket.path);
  if (permission != Permission::none) return {.act = act_of_making(socket.path)};
  return Answer::denial(OutsideAccess::Kind::file, "make the socket " + socket.path.native());
}

void FileRules::reset() {
  created_.remove_all();
  remove_transient_files();
  if (!stand_ins_.empty()) stand_ins_.clear();
}

} // namespace cmutate
