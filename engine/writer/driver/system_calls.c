/* A test must not touch files or ask about the machine, whichever library does that for it. So a scenario
   ends at any system call but those that memory, signals and the driver's own pipes need. This is no
   confinement: the sandbox around the driver is. */
#include "driver.h"

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#define ALLOW(number)                                                                                        \
  BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, number, 0, 1), BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)

void cmutate_trap_system_calls(void) {
  /* clang-format off */
  static struct sock_filter rules[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
      ALLOW(SYS_read), ALLOW(SYS_write), ALLOW(SYS_writev), ALLOW(SYS_exit_group), ALLOW(SYS_futex),
      ALLOW(SYS_munmap), ALLOW(SYS_mremap), ALLOW(SYS_mprotect), ALLOW(SYS_madvise), ALLOW(SYS_brk),
      ALLOW(SYS_rt_sigreturn), ALLOW(SYS_rt_sigprocmask), ALLOW(SYS_sigaltstack), ALLOW(SYS_setitimer),
      ALLOW(SYS_getpid), ALLOW(SYS_gettid), ALLOW(SYS_tgkill), ALLOW(SYS_sched_yield), ALLOW(SYS_clock_gettime),
#ifdef SYS_mmap2
      ALLOW(SYS_mmap2),
#else
      ALLOW(SYS_mmap),
#endif
#ifdef SYS_alarm
      ALLOW(SYS_alarm),
#endif
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_TRAP)};
  /* clang-format on */
  const struct sock_fprog filter = {sizeof rules / sizeof *rules, rules};
  prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L);
  prctl(PR_SET_SECCOMP, (long)SECCOMP_MODE_FILTER, &filter);
}
