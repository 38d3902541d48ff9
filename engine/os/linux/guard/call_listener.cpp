#include "engine/os/linux/guard/call_listener.hpp"

#include "engine/os/linux/landlock.hpp"

#include <algorithm>
#include <csignal>
#include <cstddef>
#include <cstdlib>
#include <fcntl.h>
#include <linux/capability.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <map>
#include <memory>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <utility>

namespace cmutate {
namespace {

/// Linux 5.19: once a call has been received, only a fatal signal breaks it off.
constexpr unsigned long wait_killable = 1U << 5U;

/// The number of the first call that Linux gained after 6.5. Some from there on change files, and libseccomp
/// may not know them, so they fail as on an older kernel. Numbers above the range are private to a platform.
constexpr std::uint32_t first_newer_call = 452;
constexpr std::uint32_t last_newer_call = 1023;

bool is_native(std::uint32_t architecture) {
  return architecture == seccomp_arch_native();
}

void check_seccomp(int result) {
  if (result < 0) throw std::system_error(-result, std::generic_category(), "cannot make a seccomp filter");
}

void add_rules(scmp_filter_ctx filter, const CheckedCall& call, FileCalls file_calls) {
  const int number = native_number_of(call);
  if (number == __NR_SCMP_ERROR) return;
  if (call.effect == Effect::look_at_file && file_calls != FileCalls::all) return;
  if (call.only_if.empty() || (call.effect == Effect::open_file && file_calls == FileCalls::all))
    return check_seccomp(seccomp_rule_add_array(filter, SCMP_ACT_NOTIFY, number, 0, nullptr));
  for (const ArgumentTest& test : call.only_if) {
    const scmp_arg_cmp comparison{test.position, test.mask == 0 ? SCMP_CMP_NE : SCMP_CMP_MASKED_EQ, test.mask,
                                  test.value};
    check_seccomp(seccomp_rule_add_array(filter, SCMP_ACT_NOTIFY, number, 1, &comparison));
  }
}

std::vector<sock_filter> compile_filter(FileCalls file_calls) {
  const std::unique_ptr<void, void (*)(void*)> filter(seccomp_init(SCMP_ACT_ALLOW), seccomp_release);
  check_seccomp(filter ? 0 : -ENOMEM);
  check_seccomp(seccomp_attr_set(filter.get(), SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_ERRNO(ENOSYS)));
  if (is_native(SCMP_ARCH_X86_64)) check_seccomp(seccomp_arch_add(filter.get(), SCMP_ARCH_X86));
  if (is_native(SCMP_ARCH_AARCH64)) check_seccomp(seccomp_arch_add(filter.get(), SCMP_ARCH_ARM));
  for (const CheckedCall& call : checked_calls()) add_rules(filter.get(), call, file_calls);

  std::vector<sock_filter> program = {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
                                      BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, first_newer_call, 0, 2),
                                      BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, last_newer_call, 1, 0),
                                      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS)};
  const Descriptor exported(checked(memfd_create("filter", MFD_CLOEXEC), "cannot make a seccomp filter"));
  check_seccomp(seccomp_export_bpf(filter.get(), exported.get()));
  const std::size_t start = program.size();
  const auto bytes = static_cast<std::size_t>(lseek(exported.get(), 0, SEEK_CUR));
  program.resize(start + (bytes / sizeof(sock_filter)));
  checked(pread(exported.get(), &program[start], bytes, 0), "cannot make a seccomp filter");
  return program;
}

/// Puts this thread, and the processes that it starts, under a seccomp filter that holds up each checked
/// call. Returns the descriptor on which the calls are received and answered.
Descriptor install_call_filter(FileCalls file_calls) {
  std::vector<sock_filter> instructions = compile_filter(file_calls);
  const sock_fprog program{static_cast<unsigned short>(instructions.size()), instructions.data()};
  checked(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "cannot use seccomp");
  const auto install = [&](unsigned long more_flags) {
    return syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER,
                   SECCOMP_FILTER_FLAG_NEW_LISTENER | SECCOMP_FILTER_FLAG_SPEC_ALLOW | more_flags, &program);
  };
  long listener = install(wait_killable);
  if (listener < 0 && errno == EINVAL) listener = install(0);
  return Descriptor(static_cast<int>(checked(listener, "cannot use seccomp")));
}

/// The entry for a call as the kernel reports it; null if there is none.
const CheckedCall* identify_call(std::uint32_t architecture, int number) {
  thread_local std::map<std::pair<std::uint32_t, int>, const CheckedCall*> known;
  const auto [entry, is_new] = known.try_emplace({architecture, number});
  if (is_new) {
    const std::unique_ptr<char, void (*)(void*)> name(seccomp_syscall_resolve_num_arch(architecture, number),
                                                      std::free);
    entry->second = name ? find_checked_call(name.get()) : nullptr;
  }
  return entry->second;
}

/// Linux 6.6: the caller and the supervisor hand the CPU straight to each other.
constexpr unsigned long set_listener_flags = _IOW('!', 4, std::uint64_t);
constexpr unsigned long synchronous_wake_up = 1;

/// Drops the capabilities to change the network and the clock. The calls that need them cannot be filtered,
/// because programs also read the settings through them.
void drop_machine_capabilities() {
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, 2> sets{};
  checked(syscall(SYS_capget, &header, sets.data()), "cannot read the capabilities");
  constexpr std::uint32_t kept = ~((1U << CAP_NET_ADMIN) | (1U << CAP_SYS_TIME));
  sets[0] = {sets[0].effective & kept, sets[0].permitted & kept, sets[0].inheritable & kept};
  checked(syscall(SYS_capset, &header, sets.data()), "cannot give up capabilities");
}

} // namespace

int native_number_of(const CheckedCall& call) {
  return seccomp_syscall_resolve_name(std::string(call.name).c_str());
}

TaskThread::~TaskThread() {
  {
    const std::scoped_lock lock(mutex_);
    is_over_ = true;
  }
  wake_.notify_one();
  thread_.join();
}

void TaskThread::run(const std::function<void()>& task) {
  std::packaged_task<void()> packaged(task);
  std::future<void> done = packaged.get_future();
  {
    const std::scoped_lock lock(mutex_);
    next_ = std::move(packaged);
  }
  wake_.notify_one();
  done.get();
}

void TaskThread::serve() {
  for (std::unique_lock lock(mutex_);;) {
    wake_.wait(lock, [&] { return is_over_ || next_.valid(); });
    if (is_over_) return;
    std::exchange(next_, {})();
  }
}

CallListener::CallListener(FileCalls file_calls, bool is_disposable, Rules rules) : rules_(std::move(rules)) {
  filtered_.run([&] {
    filtered_thread_ = gettid();
    if (!is_disposable) drop_machine_capabilities();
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

// The kernel numbers calls consecutively and withdraws an interrupted one, so one more call reveals any gap.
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
