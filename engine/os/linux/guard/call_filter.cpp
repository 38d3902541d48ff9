#include "engine/os/linux/guard/call_filter.hpp"

#include <cstddef>
#include <cstdlib>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <map>
#include <memory>
#include <seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

namespace cmutate {
namespace {

/// Linux 5.19: once a call has been received, only a fatal signal breaks it off.
constexpr unsigned long wait_killable = 1U << 5U;

/// The number of the first call that Linux gained after 6.5. Some from there on change files, and libseccomp
/// may not know them, so they fail as on an older kernel. Numbers above the range are private to a platform.
constexpr std::uint32_t first_newer_call = 452;
constexpr std::uint32_t last_newer_call = 1023;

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

} // namespace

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

bool is_native(std::uint32_t architecture) {
  return architecture == seccomp_arch_native();
}

int native_number_of(const CheckedCall& call) {
  return seccomp_syscall_resolve_name(std::string(call.name).c_str());
}

} // namespace cmutate
