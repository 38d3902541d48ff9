#include "engine/os/linux/guard/call.hpp"

#include "engine/os/linux/process_tree.hpp"

#include <climits>

#include <algorithm>
#include <cstring>
#include <fcntl.h>
#include <map>
#include <sys/fsuid.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <utility>

namespace cmutate {
namespace {

Descriptor open_memory(const Call& call, int access) {
  Descriptor memory(open((call.proc() / "mem").c_str(), access | O_CLOEXEC));
  if (!memory) throw UnreadableCall{errno};
  return memory;
}

/// Returns fewer bytes if the mapped memory ends first.
std::string read_at_most(const Call& call, std::uint64_t address, std::size_t size) {
  std::string bytes(size, '\0');
  const ssize_t count =
      pread(open_memory(call, O_RDONLY).get(), bytes.data(), size, static_cast<off_t>(address));
  bytes.resize(static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
  return bytes;
}

void use_files_as(uid_t user, gid_t group) {
  setfsgid(group);
  setfsuid(user);
  prctl(PR_SET_DUMPABLE, 1); // the change would hide this process's /proc folder from CMutate
}

} // namespace

std::string Call::read_bytes(std::uint64_t address, std::size_t size) const {
  std::string bytes = read_at_most(*this, address, size);
  if (bytes.size() < size) throw UnreadableCall{EFAULT};
  return bytes;
}

std::string Call::read_text(std::uint64_t address) const {
  // Most texts are short, and this is quicker than opening the caller's memory.
  std::array<char, 256> start{};
  const iovec own{start.data(), start.size() - 1};
  const iovec callers{reinterpret_cast<void*>(address), own.iov_len}; // NOLINT(performance-no-int-to-ptr)
  const ssize_t count = process_vm_readv(thread, &own, 1, &callers, 1, 0);
  if (std::cmp_less(std::strlen(start.data()), count)) return start.data();
  std::string text = read_at_most(*this, address, PATH_MAX);
  const std::size_t end = text.find('\0');
  if (end == std::string::npos) throw UnreadableCall{text.size() < PATH_MAX ? EFAULT : ENAMETOOLONG};
  text.resize(end);
  return text;
}

std::vector<std::uint64_t> Call::read_words(std::uint64_t address, std::size_t count) const {
  const std::size_t word_size = native ? sizeof(void*) : 4;
  const std::string bytes = read_bytes(address, count * word_size);
  std::vector<std::uint64_t> words(count);
  for (std::size_t index = 0; index < count; ++index)
    std::memcpy(&words[index], &bytes[index * word_size], word_size);
  return words;
}

void Call::write_bytes(std::uint64_t address, std::string_view bytes) const {
  if (pwrite(open_memory(*this, O_WRONLY).get(), bytes.data(), bytes.size(), static_cast<off_t>(address)) !=
      std::ssize(bytes))
    throw UnreadableCall{EFAULT};
}

mode_t Call::umask() const {
  return static_cast<mode_t>(std::strtoul(field_in(proc() / "status", "Umask:").c_str(), nullptr, 8));
}

Call demultiplex(Call call) {
  // The numbers are those of <linux/net.h> and <linux/ipc.h>.
  static const std::map<int, std::pair<std::string_view, std::size_t>> socket_calls = {{2, {"bind", 3}},
                                                                                       {3, {"connect", 3}},
                                                                                       {11, {"sendto", 6}},
                                                                                       {16, {"sendmsg", 3}},
                                                                                       {20, {"sendmmsg", 4}}};
  static const std::map<int, std::string_view> ipc_calls = {
      {1, "semop"},   {2, "semget"},  {3, "semctl"}, {4, "semtimedop"}, {11, "msgsnd"}, {12, "msgrcv"},
      {13, "msgget"}, {14, "msgctl"}, {21, "shmat"}, {23, "shmget"},    {24, "shmctl"}};
  const int selector = call.number(0) & 0xffff;
  const bool is_socket_call = call.is("socketcall");
  call.entry = nullptr;
  if (const auto inner = socket_calls.find(selector); is_socket_call && inner != socket_calls.end()) {
    call.entry = find_checked_call(inner->second.first);
    std::ranges::copy(call.read_words(call.argument(1), inner->second.second), call.arguments.begin());
  }
  if (const auto inner = ipc_calls.find(selector); !is_socket_call && inner != ipc_calls.end()) {
    call.entry = find_checked_call(inner->second);
    call.arguments = {call.argument(1), call.argument(2), call.argument(call.is("shmat") ? 2 : 3)};
  }
  return call;
}

Answer Answer::opened(int descriptor, int flags) {
  if (descriptor < 0) return failure(errno);
  return {.file = Descriptor(descriptor), .closes_on_exec = (flags & O_CLOEXEC) != 0};
}

Answer Answer::denial(OutsideAccess::Kind kind, std::string text) {
  return {.result = kind == OutsideAccess::Kind::file ? -EACCES : -EPERM,
          .act = OutsideAccess{kind, std::move(text)}};
}

AsUserOf::AsUserOf(pid_t process) {
  struct stat folder = {};
  if (geteuid() != 0 || stat(("/proc/" + std::to_string(process)).c_str(), &folder) != 0 ||
      folder.st_uid == current_user())
    return;
  before_.emplace(current_user(), setfsgid(static_cast<gid_t>(-1)));
  use_files_as(folder.st_uid, folder.st_gid);
}

AsUserOf::~AsUserOf() {
  if (before_) use_files_as(before_->first, before_->second);
}

bool AsUserOf::is_other_user() {
  return current_user() != geteuid();
}

uid_t AsUserOf::current_user() {
  return static_cast<uid_t>(setfsuid(static_cast<uid_t>(-1)));
}

} // namespace cmutate
