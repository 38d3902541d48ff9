/* Proves that a loop never ends: its whole process comes back to an earlier state, and has learnt nothing
   from outside meanwhile. A fork of the process goes on with the loop to show that. The fork can make no
   system call and read no clock, and it keeps the old content of each page that it writes. Only the shared
   runtime has this. */
#define _GNU_SOURCE
#include "probe_layout.h"
#include "probes.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>
#if __has_include(<sys/rseq.h>)
#include <sys/rseq.h>
#endif

enum {
  most_mappings = 2048,
  most_pages = 256,
  kept_words = 1 << 19,
  /* The first turns overwrite what the fork's preparation has left on the stack. */
  turns_before_start = 8,
  most_microseconds = 8000,
  /* The fourth argument of the only calls of mprotect and exit_group that the fork may make. */
  own_call = 0x636d7574,
  exit_proved = 142,
};

struct range {
  volatile long* begin;
  size_t words;
};

/* It has a mapping of its own, since it is no part of the state. */
static struct prover {
  unsigned counter;
  unsigned turns;
  size_t page_size;
  struct range stack;
  size_t mapping_count;
  struct range mappings[most_mappings];
  /* The parts of the state that may have changed. `old` has their words at the start, in this order. */
  size_t part_count;
  struct range parts[most_pages];
  size_t old_count;
  long old[kept_words];
  long signal_stack[1 << 14];
  char maps[1 << 19];
}* prover;

extern volatile struct cmutate_probe_memory* cmutate_probe_memory;
extern pid_t cmutate_test_process;
long cmutate_thread_count(void);

/* As a handler it ends the fork with the signal's number. */
__attribute__((noreturn)) static void end_with(int code) {
  for (;;) syscall(SYS_exit_group, code, 0, 0, own_call);
}

static void require(int condition) {
  if (!condition) end_with(0);
}

/* Sanitizers would check memcpy and memcmp, so the words are handled one by one. */
static void keep(struct range part) {
  require(prover->part_count < most_pages && prover->old_count + part.words <= kept_words);
  prover->parts[prover->part_count++] = part;
  for (size_t word = 0; word < part.words; ++word) prover->old[prover->old_count++] = part.begin[word];
}

static int is_as_kept(void) {
  const long* old = prover->old;
  for (size_t part = 0; part < prover->part_count; ++part)
    for (size_t word = 0; word < prover->parts[part].words; ++word)
      if (prover->parts[part].begin[word] != *old++) return 0;
  return 1;
}

static int holds(struct range range, const volatile void* place) {
  return (size_t)((const volatile char*)place - (volatile char*)range.begin) < range.words * sizeof(long);
}

static void protect(struct range range, int protection) {
  require(syscall(SYS_mprotect, range.begin, range.words * sizeof(long), protection, own_call) == 0);
}

static void keep_page_of(char* place) {
  const struct range page = {(long*)(place - ((size_t)place % prover->page_size)),
                             prover->page_size / sizeof(long)};
  size_t mapping = 0;
  while (mapping < prover->mapping_count && !holds(prover->mappings[mapping], place)) ++mapping;
  require(mapping < prover->mapping_count);
  keep(page);
  protect(page, PROT_READ | PROT_WRITE);
}

static void on_fault(int number, siginfo_t* fault, void* context) {
  (void)number;
  (void)context;
  keep_page_of(fault->si_addr);
}

/* Another process can change shared memory, and the kernel changes the clock's page. */
static void take_mapping(const char* line) {
  char* rest = NULL;
  /* NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel lists addresses as text */
  long* const begin = (long*)strtoul(line, &rest, 16);
  const size_t bytes = strtoul(rest + 1, &rest, 16) - (size_t)begin;
  const struct range range = {begin, bytes / sizeof(long)};
  if (holds(range, prover)) return;
  if (holds(range, cmutate_probe_memory)) {
    void* const copy = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    require(copy != MAP_FAILED &&
            mremap(memcpy(copy, begin, bytes), bytes, bytes, MREMAP_MAYMOVE | MREMAP_FIXED, begin) == begin);
  } else if (strstr(rest, "[vvar") != NULL) {
    require(munmap(begin, bytes) == 0);
  } else if (strstr(rest, "[stack]") != NULL) {
    prover->stack = range;
  } else if (strncmp(rest, " rw-p", 5) == 0) {
    require(prover->mapping_count < most_mappings);
    prover->mappings[prover->mapping_count++] = range;
  } else {
    require(rest[2] == '-' && rest[4] == 'p');
  }
}

static void take_mappings(void) {
  const long file = syscall(SYS_openat, AT_FDCWD, "/proc/self/maps", O_RDONLY);
  size_t size = 0;
  for (long got = 1; got > 0; size += (size_t)got) {
    got = syscall(SYS_read, file, prover->maps + size, sizeof prover->maps - size);
    require(got >= 0 && size + (size_t)got < sizeof prover->maps);
  }
  char* rest = prover->maps;
  for (const char* line; (line = strsep(&rest, "\n")) != NULL && *line != '\0';) take_mapping(line);
}

static void forbid_system_calls(void) {
  struct sock_filter rules[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_exit_group, 2, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_rt_sigreturn, 4, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_mprotect, 0, 2),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[3])),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, own_call, 1, 0),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_TRAP),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
  };
  const struct sock_fprog program = {sizeof rules / sizeof *rules, rules};
  require(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
          prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0);
}

static void become_prover(unsigned counter) {
  prover = mmap(NULL, sizeof *prover, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  require(prover != MAP_FAILED);
  prover->counter = counter;
  prover->page_size = (size_t)getpagesize();
  const stack_t signal_stack = {.ss_sp = prover->signal_stack, .ss_size = sizeof prover->signal_stack};
  const struct sigaction keeping = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK};
  const struct sigaction ending = {.sa_handler = end_with, .sa_flags = SA_ONSTACK};
  const struct itimerval limit = {.it_value.tv_usec = most_microseconds};
  sigset_t none;
  require(sigemptyset(&none) == 0 && sigprocmask(SIG_SETMASK, &none, NULL) == 0 &&
          sigaltstack(&signal_stack, NULL) == 0 && sigaction(SIGSEGV, &keeping, NULL) == 0 &&
          sigaction(SIGSYS, &ending, NULL) == 0 && sigaction(SIGPROF, &ending, NULL) == 0 &&
          setitimer(ITIMER_PROF, &limit, NULL) == 0);
  take_mappings();
#ifdef RSEQ_SIG
  /* The kernel would end the fork when it cannot write the CPU's number to this area. */
  (void)syscall(SYS_rseq, (char*)__builtin_thread_pointer() + __rseq_offset, sizeof(struct rseq),
                RSEQ_FLAG_UNREGISTER, RSEQ_SIG);
#endif
#if defined(__x86_64__) || defined(__i386__)
  require(prctl(PR_SET_TSC, PR_TSC_SIGSEGV) == 0);
#endif
  forbid_system_calls();
}

/* The callers' frames hold all registers that the loop can still use. */
__attribute__((noinline)) static void compare_state(void) {
  volatile long* const frame = __builtin_frame_address(0);
  if (++prover->turns > turns_before_start && frame == prover->parts[0].begin && is_as_kept())
    end_with(exit_proved);
  if (prover->turns != turns_before_start) return;
  require(holds(prover->stack, frame));
  keep((struct range){frame, prover->stack.words - (size_t)(frame - prover->stack.begin)});
  for (size_t mapping = 0; mapping < prover->mapping_count; ++mapping)
    protect(prover->mappings[mapping], PROT_READ);
}

/* True in the fork, which then has no other use for a spent counter. */
int cmutate_goes_on_proving(unsigned counter) {
  if (prover == NULL) return 0;
  cmutate_counters[counter] = counter == prover->counter ? 0 : INT64_MAX / 2;
  __builtin_unwind_init();
  if (counter == prover->counter) compare_state();
  return 1;
}

static int has_timer(void) {
  const int clocks[] = {ITIMER_REAL, ITIMER_VIRTUAL, ITIMER_PROF};
  struct itimerval timer;
  char first_byte = 0;
  for (size_t clock = 0; clock < sizeof clocks / sizeof *clocks; ++clock)
    if (syscall(SYS_getitimer, clocks[clock], &timer) != 0 || timerisset(&timer.it_value)) return 1;
  const long file = syscall(SYS_openat, AT_FDCWD, "/proc/self/timers", O_RDONLY);
  const long listed = syscall(SYS_read, file, &first_byte, 1);
  if (file >= 0) syscall(SYS_close, file);
  return listed != 0;
}

/* Frameworks catch these signals only to report that they end the program. */
static int may_be_interrupted(void) {
  siginfo_t child;
  for (int number = 1; number < NSIG; ++number) {
    struct sigaction action;
    const int is_fatal = number == SIGSEGV || number == SIGBUS || number == SIGILL || number == SIGFPE ||
                         number == SIGABRT || number == SIGINT || number == SIGTERM;
    if (!is_fatal && sigaction(number, NULL, &action) == 0 && action.sa_handler != SIG_DFL &&
        action.sa_handler != SIG_IGN)
      return 1;
  }
  return cmutate_thread_count() != 1 || has_timer() ||
         waitid(P_ALL, 0, &child, WEXITED | WNOHANG | WNOWAIT) == 0;
}

/* Tries once. Only a test's own process is tried, since the test may be about to end any other. */
int cmutate_proves_hang(unsigned counter) {
  static int has_tried;
  if (has_tried) return 0;
  has_tried = 1;
  const int error = errno;
  int status = 0;
  /* This fork runs no handler of the program, and sends it no signal. */
  const long child =
      getpid() != cmutate_test_process || may_be_interrupted() ? -1 : syscall(SYS_clone, 0L, 0L, 0L, 0L, 0L);
  if (child == 0) become_prover(counter);
  if (child > 0) syscall(SYS_wait4, child, &status, __WALL, NULL);
  errno = error;
  return WIFEXITED(status) && WEXITSTATUS(status) == exit_proved;
}
