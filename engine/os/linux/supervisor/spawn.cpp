#include "engine/os/linux/supervisor/spawn.hpp"

#include "engine/os/linux/landlock.hpp"
#include "engine/os/linux/probe_layout.h"

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>

namespace cmutate {
namespace {

std::vector<char*> pointers_to(const std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (const std::string& word : words) pointers.push_back(const_cast<char*>(word.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

void restore_signals() {
  for (int number = 1; number < SIGRTMIN; ++number) signal(number, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
}

bool connect_streams(const ChildDescriptors& descriptors) {
  return setpgid(0, 0) == 0 && dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO) >= 0 &&
         dup2(descriptors.output, STDOUT_FILENO) >= 0 && dup2(descriptors.errors, STDERR_FILENO) >= 0 &&
         (descriptors.server_socket < 0 || dup2(descriptors.server_socket, CMUTATE_SERVER_FD) >= 0);
}

bool apply_limits(const Launch& launch, int landlock_rules) {
  const rlimit no_core = {0, 0};
  const rlimit file_size = {launch.limits.file_bytes, launch.limits.file_bytes};
  setrlimit(RLIMIT_CORE, &no_core);
  if (launch.limits.file_bytes > 0) setrlimit(RLIMIT_FSIZE, &file_size); // fails if it is lower already
  return landlock_rules < 0 || enforce_landlock_rules(landlock_rules);
}

/// Returns only if it fails.
void exec_child(const Launch& launch, const ChildDescriptors& descriptors, const Path& file) {
  std::vector<char*> arguments = pointers_to(launch.arguments);
  std::vector<char*> environment = pointers_to(launch.environment);
  environ = environment.data(); // the search for the program uses its PATH
  restore_signals();
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if ((launch.interactive || connect_streams(descriptors)) &&
      (launch.directory.empty() || chdir(launch.directory.c_str()) == 0) &&
      apply_limits(launch, descriptors.landlock_rules))
    execvp(file.empty() ? arguments.front() : file.c_str(), arguments.data());
}

} // namespace

pid_t spawn(const Launch& launch, const ChildDescriptors& descriptors, const Path& file) {
  if (launch.arguments.empty()) return -ENOENT;
  std::array<int, 2> ends{};
  checked(pipe2(ends.data(), O_CLOEXEC), "cannot make a pipe");
  const Descriptor failure(ends[0]);
  Descriptor childs_end(ends[1]);
  const pid_t child = checked(fork(), "cannot start a process");
  if (child == 0) {
    exec_child(launch, descriptors, file);
    const int error = errno;
    _exit(write(childs_end.get(), &error, sizeof error) < 0 ? 2 : 1);
  }
  childs_end = {};
  int error = 0;
  if (read(failure.get(), &error, sizeof error) != sizeof error) return child;
  waitpid(child, nullptr, 0);
  return -error;
}

std::optional<pid_t> ForkServer::fork(const Launch& launch, int output, int landlock_rules) const {
  std::string strings;
  for (const auto* words : {&launch.arguments, &launch.environment})
    for (const std::string& word : *words) strings.append(word).append(1, '\0');
  cmutate_fork_request request{static_cast<std::uint32_t>(strings.size()),
                               static_cast<std::uint32_t>(launch.arguments.size()),
                               static_cast<std::uint32_t>(launch.environment.size())};

  const std::array<int, 2> descriptors = {output, landlock_rules};
  const std::size_t descriptor_bytes = (landlock_rules < 0 ? 1 : 2) * sizeof(int);
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof descriptors)> control{};
  iovec part{&request, sizeof request};
  const msghdr message{.msg_iov = &part,
                       .msg_iovlen = 1,
                       .msg_control = control.data(),
                       .msg_controllen = CMSG_SPACE(descriptor_bytes)};
  cmsghdr* header = CMSG_FIRSTHDR(&message);
  header->cmsg_len = CMSG_LEN(descriptor_bytes);
  header->cmsg_level = SOL_SOCKET;
  header->cmsg_type = SCM_RIGHTS;
  std::memcpy(CMSG_DATA(header), descriptors.data(), descriptor_bytes);

  std::int32_t child = 0;
  if (sendmsg(socket.get(), &message, MSG_NOSIGNAL) < 0 ||
      !send_bytes(socket.get(), strings.data(), strings.size()) ||
      !receive_bytes(socket.get(), &child, sizeof child))
    return std::nullopt;
  return child;
}

void ask_to_serve(std::vector<std::string>& environment) {
  // Without this every fork would look up the same symbols.
  const std::string eager_binding = "LD_BIND_NOW";
  const bool is_set = std::ranges::any_of(
      environment, [&](const std::string& variable) { return variable.starts_with(eager_binding + "="); });
  if (!is_set) environment.push_back(eager_binding + "=1");
  environment.push_back(CMUTATE_SERVER_VARIABLE "=" + (is_set ? "" : eager_binding));
}

} // namespace cmutate
