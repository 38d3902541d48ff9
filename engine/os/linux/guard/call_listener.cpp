#include "engine/os/linux/guard/call_listener.hpp"

#include "engine/os/linux/landlock.hpp"

#include <algorithm>
#include <csignal>
#include <fcntl.h>
#include <linux/capability.h>
#include <linux/seccomp.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>

namespace cmutate {
namespace {

/// Linux 6.6: the caller and the supervisor hand the CPU straight to each other.
constexpr unsigned long set_listener_flags = _IOW('!', 4, std::uint64_t);
constexpr unsigned long synchronous_wake_up = 1;

/// The calls that use these rights are also the ones by which any program reads the settings.
void give_up_machine_rights() {
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, 2> sets{};
  checked(syscall(SYS_capget, &header, sets.data()), "cannot read the capabilities");
  constexpr std::uint32_t kept = ~((1U << CAP_NET_ADMIN) | (1U << CAP_SYS_TIME));
  sets[0] = {sets[0].effective & kept, sets[0].permitted & kept, sets[0].inheritable & kept};
  checked(syscall(SYS_capset, &header, sets.data()), "cannot give up capabilities");
}

} // namespace

CallListener::CallListener(FileCalls file_calls, bool is_disposable, Rules rules) : rules_(std::move(rules)) {
  filtered_.run([&] {
    filtered_thread_ = gettid();
    if (!is_disposable) give_up_machine_rights();
    keep_signals_among_descendants();
    listener_ = install_call_filter(file_calls);
  });
  ioctl(listener_.get(), set_listener_flags, synchronous_wake_up);
  answering_ = std::thread(&CallListener::serve, this);
  had_call_interrupted(); // the first id is a random one
}

CallListener::~CallListener() {
  stopping_ = true;
  ping();
  answering_.join();
}

pid_t CallListener::start(const std::function<pid_t()>& spawn) {
  pid_t child = 0;
  filtered_.run([&] { child = spawn(); });
  return child;
}

// The kernel numbers the calls in turn and withdraws one that is broken off. So one more call shows any gap.
bool CallListener::had_call_interrupted() {
  ping();
  return interrupted_.exchange(false);
}

void CallListener::ping() {
  filtered_.run([] { kill(getpid(), 0); });
}

void CallListener::serve() {
  for (std::uint64_t next_id = 0;;) {
    seccomp_notif request{};
    if (ioctl(listener_.get(), SECCOMP_IOCTL_NOTIF_RECV, &request) != 0) {
      if (errno == ENOENT || errno == EINTR) continue;
      std::abort(); // CMutate then ends the callers, which nothing else would answer
    }
    if (std::exchange(next_id, request.id + 1) != request.id) interrupted_ = true;
    Call call{.entry = identify_call(request.data.arch, request.data.nr),
              .thread = static_cast<pid_t>(request.pid),
              .native = is_native(request.data.arch)};
    std::ranges::copy(request.data.args, call.arguments.begin());
    const bool is_ping = call.thread == filtered_thread_;
    const bool is_last = is_ping && stopping_;
    respond(request, is_ping ? Answer() : rules_(call));
    if (is_last) return;
  }
}

void CallListener::respond(const seccomp_notif& request, Answer answer) {
  if (answer.file) {
    seccomp_notif_addfd handover{.id = request.id,
                                 .srcfd = static_cast<std::uint32_t>(answer.file.get()),
                                 .newfd_flags = answer.closes_on_exec ? std::uint32_t{O_CLOEXEC} : 0};
    // Closed before the caller goes on, or a program that it has just written would be too busy to run.
    answer = Answer::outcome(ioctl(listener_.get(), SECCOMP_IOCTL_NOTIF_ADDFD, &handover));
  }
  seccomp_notif_resp response{.id = request.id};
  if (!answer.result)
    response.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
  else if (*answer.result < 0)
    response.error = static_cast<std::int32_t>(*answer.result);
  else
    response.val = *answer.result;
  if (ioctl(listener_.get(), SECCOMP_IOCTL_NOTIF_SEND, &response) != 0) interrupted_ = true;
}

} // namespace cmutate
