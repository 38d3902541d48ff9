#include "engine/os/linux/guard/file_call.hpp"

#include "engine/os/linux/guard/call_listener.hpp"

#include <climits>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <fcntl.h>
#include <linux/openat2.h>

namespace cmutate {
namespace {

constexpr int most_links_in_a_path = 40;

/// The kernel's walk along a path. It is done by hand because "/proc/self", and so "/dev/stdout", must mean
/// the caller.
class PathWalk {
public:
  PathWalk(const Call& call, const StandIns& stand_ins) : call_(call), stand_ins_(stand_ins) {}

  FoundFile run(const Path& path, Links links) && {
    push(path);
    while (!names_.empty() && found_.error == 0 && !found_.path.empty()) {
      const std::string name = std::move(names_.back());
      names_.pop_back();
      step(name, !names_.empty() || links == Links::followed);
    }
    return std::move(found_);
  }

private:
  void push(const Path& path) {
    if (path.is_absolute()) found_.path = "/";
    const std::size_t start = names_.size();
    for (const Path& name : path.relative_path())
      if (!name.empty()) names_.push_back(name);
    if (names_.size() == start) names_.emplace_back(".");
    std::reverse(names_.begin() + static_cast<std::ptrdiff_t>(start), names_.end());
  }

  void step(const std::string& name, bool follows) {
    Path& path = found_.path;
    if (name == "..")
      path = path.parent_path();
    else if (path == "/proc" && (name == "self" || name == "thread-self"))
      path = call_.proc();
    else if (name != ".")
      path /= name;
    const Path place = stand_ins_.locate(path);
    found_.by_stand_in |= place != path;
    if (lstat(place.c_str(), &found_.status.emplace()) != 0) {
      if (errno != ENOENT || !names_.empty()) found_.error = errno;
      found_.status.reset();
    } else if (S_ISLNK(found_.status->st_mode) && follows) {
      follow(place);
    }
  }

  void follow(const Path& link) {
    std::error_code failure;
    const Path target = fs::read_symlink(link, failure);
    if (failure || ++links_ > most_links_in_a_path) {
      if (failure == std::errc::permission_denied) throw UnreadableCall{EACCES};
      found_.error = failure ? failure.value() : ELOOP;
    } else if (is_nameless(link, target)) {
      found_.path.clear();
      found_.link = link;
    } else {
      found_.path = found_.path.parent_path();
      push(target);
    }
  }

  /// Links in a process's folder lead to pipes and removed files too.
  static bool is_nameless(const Path& link, const Path& target) {
    struct stat status = {};
    return is_within(link, "/proc") && link.parent_path() != "/proc" &&
           (!target.is_absolute() || (stat(link.c_str(), &status) == 0 && status.st_nlink == 0));
  }

  const Call& call_;
  const StandIns& stand_ins_;
  FoundFile found_;
  /// The path components still to walk, the next one last.
  std::vector<std::string> names_;
  int links_ = 0;
};

int at_flags_of(const Call& call) {
  const bool has_them = call.entry->effect != Effect::open_file && call.entry->flags != no_argument;
  return has_them ? call.number(call.entry->flags) : 0;
}

Links links_of(const Call& call, int open_flags) {
  const bool is_exclusive = (open_flags & O_CREAT) != 0 && (open_flags & O_EXCL) != 0;
  if (is_exclusive || (open_flags & O_NOFOLLOW) != 0 || (at_flags_of(call) & AT_SYMLINK_NOFOLLOW) != 0)
    return Links::kept;
  return (at_flags_of(call) & AT_SYMLINK_FOLLOW) != 0 ? Links::followed : call.entry->links;
}

FoundFile find_argument(const Call& call, FileArgument where, Links links, const StandIns& stand_ins) {
  const bool has_descriptor = where.descriptor != no_argument;
  const bool has_text = where.path != no_argument && (call.argument(where.path) != 0 || !has_descriptor);
  const std::string text = has_text ? call.read_text(call.argument(where.path)) : "";
  // A look at an open file needs no stand-in, and an empty path otherwise fails by itself.
  const bool means_descriptor = !has_text || (at_flags_of(call) & AT_EMPTY_PATH) != 0;
  if (text.empty() && (!means_descriptor || call.entry->effect == Effect::look_at_file))
    return {.error = ENOENT};
  // A slash at the end leads through a link, unless the call is about the name itself.
  const Effect effect = call.entry->effect;
  if (text.ends_with('/') &&
      (effect == Effect::open_file || effect == Effect::alter_file || effect == Effect::look_at_file))
    links = Links::followed;
  return look_up(call, has_descriptor ? call.number(where.descriptor) : AT_FDCWD, text, links, stand_ins);
}

std::uint64_t address_of(const char* bytes) {
  return reinterpret_cast<std::uintptr_t>(bytes);
}

/// The supervisor's own version of the call's buffer.
std::string copy_in(const Call& call) {
  const Buffer& buffer = call.entry->buffer;
  const std::uint64_t address = call.argument(buffer.position);
  if (buffer.use == Buffer::Use::text_in) return call.read_text(address);
  if (buffer.use == Buffer::Use::struct_in) return call.read_bytes(address, buffer.size);
  return std::string(buffer.use == Buffer::Use::struct_out ? buffer.size : PATH_MAX, '\0');
}

} // namespace

std::pair<int, mode_t> open_arguments(const Call& call) {
  if (call.is("creat")) return {O_WRONLY | O_CREAT | O_TRUNC, call.number(1)};
  const int position = call.entry->flags;
  if (!call.is("openat2")) return {call.number(position), call.number(position + 1)};
  open_how how{};
  std::memcpy(&how, call.read_bytes(call.argument(position), sizeof how).data(), sizeof how);
  return {how.flags, how.mode};
}

bool only_reads(const Call& call) {
  return call.entry->effect == Effect::look_at_file ||
         (call.entry->effect == Effect::open_file &&
          (open_arguments(call).first & (O_WRONLY | O_RDWR | O_CREAT | O_TRUNC)) == 0);
}

FoundFile look_up(const Call& call, int descriptor, const Path& text, Links links,
                  const StandIns& stand_ins) {
  Path start = call.proc();
  if (text.is_absolute())
    start /= "root";
  else
    start /= descriptor == AT_FDCWD ? "cwd" : "fd/" + std::to_string(descriptor);
  const Path rest = text.relative_path();
  return PathWalk(call, stand_ins).run(start / rest, rest.empty() ? Links::followed : links);
}

FileCall::FileCall(const Call& checked, const StandIns& stand_ins) : call(checked) {
  if (effect() == Effect::open_file) std::tie(open_flags, open_mode) = open_arguments(call);
  file = find_argument(call, call.entry->file, links_of(call, open_flags), stand_ins);
  if (call.entry->destination.path != no_argument)
    destination = find_argument(call, call.entry->destination, Links::kept, stand_ins);
}

bool FileCall::opens_to_write() const {
  const bool makes = (open_flags & O_CREAT) != 0 && !file.status;
  return (open_flags & O_PATH) == 0 && (makes || (open_flags & (O_WRONLY | O_RDWR | O_TRUNC)) != 0);
}

bool FileCall::opens_nameless_file() const {
  return (open_flags & O_TMPFILE) == O_TMPFILE;
}

bool FileCall::can_be_repeated() const {
  const Buffer::Use use = call.entry->buffer.use;
  const bool has_struct = use == Buffer::Use::struct_in || use == Buffer::Use::struct_out;
  return effect() == Effect::open_file ||
         (use != Buffer::Use::unknown && (call.native || !has_struct) && native_number_of(*call.entry) >= 0);
}

Answer FileCall::repeat_on(const Path& place, const Path& destination_place) const {
  // The kernel hands over no descriptor that was opened with O_PATH.
  if (effect() == Effect::open_file)
    return Answer::opened(open(place.c_str(), (open_flags & ~O_PATH) | O_CLOEXEC, open_mode & ~call.umask()),
                          open_flags);

  const CheckedCall& entry = *call.entry;
  Call own = call;
  const auto set = [&](int position, std::uint64_t value) {
    own.arguments.at(static_cast<std::size_t>(position)) = value;
  };
  set(entry.file.path, address_of(place.c_str()));
  if (destination) set(entry.destination.path, address_of(destination_place.c_str()));
  if (effect() == Effect::make_file && entry.buffer.use == Buffer::Use::none) // its mode follows its path
    set(entry.file.path + 1, call.argument(entry.file.path + 1) & ~call.umask());
  const int position = entry.buffer.position;
  const bool has_buffer = position != no_argument && call.argument(position) != 0;
  std::string buffer = has_buffer ? copy_in(call) : "";
  if (has_buffer) set(position, address_of(buffer.data()));
  const bool fills_bytes = entry.buffer.use == Buffer::Use::bytes_out;
  if (fills_bytes) set(position + 1, std::min<std::uint64_t>(call.argument(position + 1), buffer.size()));

  const auto& [first, second, third, fourth, fifth, sixth] = own.arguments;
  Answer answer =
      Answer::outcome(syscall(native_number_of(entry), first, second, third, fourth, fifth, sixth));
  if (*answer.result < 0 || !has_buffer) return answer;
  if (fills_bytes) buffer.resize(static_cast<std::size_t>(*answer.result));
  if (fills_bytes || entry.buffer.use == Buffer::Use::struct_out)
    call.write_bytes(call.argument(position), buffer);
  return answer;
}

Answer FileCall::repeat_across_mounts(const Path& place, const Path& destination_place) const {
  Answer answer = repeat_on(place, destination_place);
  const bool renames = effect() == Effect::rename_file;
  const int rename_flags = call.is("renameat2") ? call.number(4) : 0;
  if (answer.result != -EXDEV || (rename_flags & ~RENAME_NOREPLACE) != 0) return answer;
  if (!file.status) return Answer::failure(ENOENT);
  if (is_within(destination->path, file.path)) return Answer::failure(EINVAL);
  if (destination->status && (!renames || rename_flags != 0)) return Answer::failure(EEXIST);
  const bool is_folder = S_ISDIR(file.status->st_mode);
  if (is_folder && !renames) return Answer::failure(EPERM);
  // `rmdir` and `unlink` fail as the rename would if a file and a folder meet, or a folder is not empty.
  if (destination->status && (is_folder ? rmdir : unlink)(destination_place.c_str()) != 0)
    return Answer::failure(errno);
  std::error_code failure;
  fs::copy(place, destination_place, fs::copy_options::recursive | fs::copy_options::copy_symlinks, failure);
  const std::array<timespec, 2> times = {file.status->st_atim, file.status->st_mtim};
  utimensat(AT_FDCWD, destination_place.c_str(), times.data(), AT_SYMLINK_NOFOLLOW);
  if (!failure && renames) failure = try_remove_tree(place);
  return {.result = -failure.value()};
}

} // namespace cmutate
