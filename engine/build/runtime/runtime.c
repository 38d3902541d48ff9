/* The switches and counters inside the user's tests. It is compiled by the user's compiler, and uses libc
   alone: whatever it linked could clash with their program.

   A silent probe is taken as proof that no test ran its code. So the way to the probe memory calls no libc
   function, which a test may have replaced by a stub, and a process that cannot get there dies at its first
   probe. */
#define _GNU_SOURCE
#define _FILE_OFFSET_BITS 64 /* NOLINT(bugprone-reserved-identifier): libc's name */
#include "probe_layout.h"
#include "probes.h"

#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#define HIDDEN __attribute__((visibility("hidden")))

/* Without a probe memory all mutants are off. Pages that nobody touches cost nothing. */
static unsigned char idle_switches[CMUTATE_MOST_PROBES];
static cmutate_integer idle_counters[CMUTATE_MOST_PROBES];
static struct cmutate_probe_memory idle_probe_memory;

volatile unsigned char* cmutate_switches = idle_switches;
volatile cmutate_integer* cmutate_counters = idle_counters;
HIDDEN volatile struct cmutate_probe_memory* cmutate_probe_memory = &idle_probe_memory;
/* A program may have its own copies of the two pointers, which the loader fills from these originals. */
extern HIDDEN volatile unsigned char* cmutate_original_switches __attribute__((alias("cmutate_switches")));
extern HIDDEN volatile cmutate_integer* cmutate_original_fuel __attribute__((alias("cmutate_counters")));

int cmutate_is_tracing;
HIDDEN char cmutate_probe_memory_path[PATH_MAX];
HIDDEN __attribute__((weak)) void cmutate_start_tracing(void);
HIDDEN __attribute__((weak)) int cmutate_goes_on_tracing(unsigned gate);

static char build_log[PATH_MAX];
static int has_looked_for_probe_memory;
static int cannot_record;
static int lost_environment;

/* Negative on failure. */
static long system_call(long number, long first, long second, long third, long fourth, long fifth) {
#if defined(__x86_64__) && !defined(__ILP32__)
  register long r10 __asm__("r10") = fourth;
  register long r8 __asm__("r8") = fifth;
  register long r9 __asm__("r9") = 0;
  __asm__ volatile("syscall"
                   : "+a"(number)
                   : "D"(first), "S"(second), "d"(third), "r"(r10), "r"(r8), "r"(r9)
                   : "rcx", "r11", "memory");
  return number;
#elif defined(__aarch64__) && !defined(__ILP32__)
  register long x8 __asm__("x8") = number;
  register long x0 __asm__("x0") = first;
  register long x1 __asm__("x1") = second;
  register long x2 __asm__("x2") = third;
  register long x3 __asm__("x3") = fourth;
  register long x4 __asm__("x4") = fifth;
  register long x5 __asm__("x5") = 0;
  __asm__ volatile("svc 0" : "+r"(x0) : "r"(x8), "r"(x1), "r"(x2), "r"(x3), "r"(x4), "r"(x5) : "memory");
  return x0;
#else
  return syscall(number, first, second, third, fourth, fifth, 0L);
#endif
}

static long call_with(long number, long first, long second) {
  return system_call(number, first, second, 0, 0, 0);
}

static long open_file(const char* path, int flags) {
  return system_call(SYS_openat, AT_FDCWD, (long)path, flags | O_CLOEXEC, 0644, 0);
}

__attribute__((noreturn)) static void die(void) {
  for (;;) call_with(SYS_kill, call_with(SYS_getpid, 0, 0), SIGKILL);
}

/* What follows `prefix` in `text`, or NULL if the text starts otherwise. */
static const char* after(const char* prefix, const char* text) {
  for (; *prefix != '\0'; ++prefix, ++text)
    if (*text != *prefix) return NULL;
  return text;
}

static long number_at(const char* text) {
  long number = 0;
  for (; *text >= '0' && *text <= '9'; ++text) number = (number * 10) + (*text - '0');
  return number;
}

HIDDEN const char* cmutate_variable(char** environment, const char* name) {
  for (; environment != NULL && *environment != NULL; ++environment) {
    const char* rest = after(name, *environment);
    if (rest != NULL && *rest == '=') return rest + 1;
  }
  return NULL;
}

/* `volatile` keeps the compiler from making a call of libc out of the loop. */
static volatile char* append(volatile char* end, const char* text) {
  while (*text != '\0') *end++ = *text++;
  *end = '\0';
  return end;
}

/* Reads /proc/<pid>/<name>, and returns the length. 0 if it cannot be read. */
static size_t read_proc(long pid, const char* name, char* text, size_t size) {
  char path[64];
  char digits[24];
  char* first_digit = &digits[sizeof digits - 1];
  for (*first_digit = '\0'; pid > 0; pid /= 10) *--first_digit = (char)('0' + (pid % 10));
  append(append(append(append(path, "/proc/"), first_digit), "/"), name);
  const long file = open_file(path, O_RDONLY);
  const long length = file < 0 ? 0 : system_call(SYS_read, file, (long)text, (long)size - 1, 0, 0);
  if (file >= 0) call_with(SYS_close, file, 0);
  text[length > 0 ? length : 0] = '\0';
  return length > 0 ? (size_t)length : 0;
}

/* A number of /proc/<pid>/stat, counted as proc(5) does. -1 if it cannot be read. */
static long stat_field(long pid, int field) {
  char text[1024];
  const char* at = text + read_proc(pid, "stat", text, sizeof text);
  while (at > text && *at != ')') --at;
  for (int passed = 2; *at != '\0' && passed < field; ++at) passed += *at == ' ';
  return *at == '\0' ? -1 : number_at(at);
}

HIDDEN long cmutate_thread_count(void) {
  return stat_field(call_with(SYS_getpid, 0, 0), 20);
}

static const char* probe_memory_of_supervisor(char* text, size_t size) {
  for (long pid = call_with(SYS_getppid, 0, 0); pid > 1; pid = stat_field(pid, 4)) {
    const char* end = text + read_proc(pid, "cmdline", text, size);
    const volatile char* at = text;
    while (at < end && *at != '\0') ++at;
    const char* path = at < end ? after(CMUTATE_PROBE_MEMORY_ARGUMENT, (const char*)at + 1) : NULL;
    if (path != NULL) return path;
  }
  cannot_record = cmutate_thread_count() < 0; /* without /proc, a supervisor may be there unseen */
  return NULL;
}

static void attach(const char* path) {
#ifdef SYS_mmap2
  const long map_call = SYS_mmap2;
#else
  const long map_call = SYS_mmap;
#endif
  const long file = open_file(path, O_RDWR);
  const long size = system_call(SYS_lseek, file, 0, SEEK_END, 0, 0);
  const long address = system_call(map_call, 0, size, PROT_READ | PROT_WRITE, MAP_SHARED, file);
  if (file >= 0) call_with(SYS_close, file, 0);
  cannot_record = address < 0 && address > -4096;
  /* NOLINTNEXTLINE(performance-no-int-to-ptr): a system call returns a number */
  if (!cannot_record) cmutate_probe_memory = (struct cmutate_probe_memory*)address;
  if (!cannot_record) append(cmutate_probe_memory_path, path);
}

static void set_every_idle_switch(void) {
  volatile unsigned char* switches = idle_switches;
  for (size_t slot = 0; slot < sizeof idle_switches; ++slot) switches[slot] = CMUTATE_UNREACHED;
}

/* The shared runtime calls this while it is being relocated, before any of the user's code can run. */
HIDDEN void cmutate_find_probe_memory(char** environment) {
  char text[2 * PATH_MAX];
  volatile unsigned char* switches = idle_switches;
  volatile cmutate_integer* counters = idle_counters;
  has_looked_for_probe_memory = 1;
  if (cmutate_variable(environment, CMUTATE_BUILD_LOG_VARIABLE) == NULL) {
    const char* path = cmutate_variable(environment, CMUTATE_PROBE_MEMORY_VARIABLE);
    lost_environment = path == NULL;
    if (lost_environment) path = probe_memory_of_supervisor(text, sizeof text);
    if (path != NULL) attach(path);
  }
  if (cannot_record) set_every_idle_switch();
  if (cmutate_probe_memory != &idle_probe_memory) {
    counters = (volatile cmutate_integer*)(cmutate_probe_memory + 1);
    switches = (volatile unsigned char*)(counters + (2 * (size_t)cmutate_probe_memory->counter_count));
  }
  cmutate_original_fuel = counters;
  cmutate_original_switches = switches;
  __asm__ volatile("" ::: "memory"); /* the compiler takes an alias for the same object */
  cmutate_counters = counters;
  cmutate_switches = switches;
}

static void count_start(void) {
  __atomic_add_fetch(&cmutate_probe_memory->processes_started, 1, __ATOMIC_RELAXED);
}

static void append_to(const char* path, int flags, const void* bytes, size_t size) {
  const long file = open_file(path, O_WRONLY | O_CREAT | O_APPEND | flags);
  if (file < 0) return;
  if (system_call(SYS_write, file, (long)bytes, (long)size, 0, 0) < 0) unlink(path);
  call_with(SYS_close, file, 0);
}

/* One pair of files for each command line and version of the program: the command, and the slots it reached.
 */
static void start_build_log(const char* folder) {
  char command[8192];
  char path[PATH_MAX];
  struct stat program;
  const long program_length =
      system_call(SYS_readlinkat, AT_FDCWD, (long)"/proc/self/exe", (long)command, PATH_MAX, 0);
  if (program_length < 0 || stat("/proc/self/exe", &program) != 0) return;
  size_t length = (size_t)program_length;
  command[length++] = '\0';
  length += read_proc(call_with(SYS_getpid, 0, 0), "cmdline", command + length, sizeof command - length);
  unsigned long long hash = (unsigned long long)program.st_mtim.tv_sec ^ (unsigned)program.st_mtim.tv_nsec;
  for (size_t at = 0; at < length; ++at) hash = (hash * 1099511628211ULL) ^ (unsigned char)command[at];
  snprintf(path, sizeof path, "%s/%llx.command", folder, hash);
  append_to(path, O_EXCL, command, length);
  snprintf(build_log, sizeof build_log, "%s/%llx.slots", folder, hash);
  set_every_idle_switch();
}

/* Priorities below 101 are the implementation's, so in a static program too this precedes the user's code. */
__attribute__((constructor(50))) static void start(void) {
  if (!has_looked_for_probe_memory) cmutate_find_probe_memory(environ);
  const char* step_seconds = cmutate_variable(environ, CMUTATE_BUILD_STEP_VARIABLE);
  if (step_seconds != NULL) alarm((unsigned)number_at(step_seconds));
  const char* log_folder = cmutate_variable(environ, CMUTATE_BUILD_LOG_VARIABLE);
  if (log_folder != NULL && cmutate_probe_memory == &idle_probe_memory) start_build_log(log_folder);
  if (cmutate_start_tracing) cmutate_start_tracing();
  count_start();
  pthread_atfork(NULL, NULL, count_start);
}

/* Counts the processes whose line coverage can be read. A process that never gets here has not written its
   counts, and one that lost its environment has written them to the wrong place. */
__attribute__((destructor(50))) static void finish(void) {
  if (!lost_environment) __atomic_add_fetch(&cmutate_probe_memory->processes_finished, 1, __ATOMIC_RELAXED);
}

static int is_also_on(unsigned slot) {
  return cmutate_probe_memory->has_group && cmutate_switches[slot] >= CMUTATE_ALSO_ON;
}

int cmutate_hit(unsigned slot) {
  if (cmutate_probe_memory->active == slot + 1) {
    cmutate_probe_memory->active_reached = 1;
    if (cmutate_probe_memory->trap) die();
    return 1;
  }
  if (cannot_record) die();
  if (is_also_on(slot)) {
    cmutate_switches[slot] = CMUTATE_ALSO_ON_AND_REACHED;
    return 1;
  }
  cmutate_switches[slot] = CMUTATE_INFECTED;
  if (build_log[0] != '\0') append_to(build_log, 0, &slot, sizeof slot);
  return 0;
}

int cmutate_hit_if(unsigned slot, int differs) {
  if (differs || cannot_record || cmutate_probe_memory->active == slot + 1) return cmutate_hit(slot);
  /* Another thread may have just recorded a difference. */
  if (cmutate_switches[slot] == CMUTATE_UNREACHED)
    __sync_bool_compare_and_swap(&cmutate_switches[slot], CMUTATE_UNREACHED, CMUTATE_REACHED);
  return 0;
}

int cmutate_is_set(unsigned slot) {
  return cmutate_switches[slot];
}

int cmutate_on(unsigned slot) {
  return cmutate_switches[slot] && cmutate_hit(slot);
}

int cmutate_choose(unsigned slot, int mutated, int original) {
  return cmutate_switches[slot] && cmutate_hit_if(slot, !cmutate_switches[0] || mutated != original)
             ? mutated
             : original;
}

int cmutate_count(unsigned counter) {
#if __GCC_ATOMIC_LLONG_LOCK_FREE == 2
  return __atomic_sub_fetch(&cmutate_counters[counter], 1, __ATOMIC_RELAXED) < 0 && cmutate_spent(counter);
#else /* it would take libatomic */
  return --cmutate_counters[counter] < 0 && cmutate_spent(counter);
#endif
}

int cmutate_enter(unsigned gate, unsigned counter) {
  if (cannot_record) die();
  if (cmutate_probe_memory->active != 0 && cmutate_probe_memory->active_gate != gate + 1 &&
      !is_also_on(gate) && !(cmutate_is_tracing && cmutate_goes_on_tracing(gate)))
    cmutate_switches[gate] = 0;
  /* Calls alone prove no hang, since endless recursion ends in a crash. They only end a run that has no
     grace, which decides no verdict. */
  return --cmutate_counters[counter] < 0 && cmutate_probe_memory->grace_milliseconds == 0 &&
         cmutate_spent(counter);
}

void cmutate_misfit(void) {
  cmutate_probe_memory->misfit = 1;
  die();
}

static long cpu_milliseconds(void) {
  long time[2] = {0, 0}; /* the kernel's `timespec` for this call */
  call_with(SYS_clock_gettime, CLOCK_PROCESS_CPUTIME_ID, (long)time);
  return (time[0] * 1000) + (time[1] / 1000000);
}

static void sample_counters(void) {
  const size_t count = cmutate_probe_memory->counter_count;
  for (size_t counter = 0; counter < count; ++counter)
    cmutate_counters[count + counter] = cmutate_counters[counter];
  cmutate_probe_memory->has_sample = 1;
}

__attribute__((weak)) int cmutate_goes_on_proving(unsigned counter);
__attribute__((weak)) int cmutate_proves_hang(unsigned counter);

int cmutate_spent(unsigned counter) {
  if (cmutate_goes_on_proving && cmutate_goes_on_proving(counter)) return 0;
  const long grace = (long)cmutate_probe_memory->grace_milliseconds;
  const long used = cmutate_probe_memory->active == 0 ? grace : cpu_milliseconds();
  if (used < grace && cmutate_proves_hang && cmutate_proves_hang(counter)) {
    cmutate_probe_memory->is_proved_to_hang = 1;
  } else if (used < grace) {
    if (used >= grace / 2 && !cmutate_probe_memory->has_sample) sample_counters();
    cmutate_counters[counter] = 2000;
    return 0;
  }
  /* With threads, a loop may be waiting for another, and its count says nothing. An emulator may hide
     them, and give 0. */
  if (cmutate_probe_memory->active == 0 || cmutate_thread_count() != 1) {
    cmutate_counters[counter] = INT64_MAX / 2;
    return 0;
  }
  cmutate_probe_memory->spent = counter + 1;
  die();
}

/* A static program runs all its cases. In the shared runtime, test_probes.c replaces this. */
__attribute__((weak)) int cmutate_skips_case(const char* marked_name, const char* file, int line) {
  (void)marked_name;
  (void)file;
  (void)line;
  return 0;
}

#include "no_tracing.h"
