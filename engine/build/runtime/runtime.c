/* The switches and counters inside the user's tests. It is compiled by the user's compiler, and uses libc
   alone: whatever it linked could clash with their program. */
#define _GNU_SOURCE
#include "probe_layout.h"
#include "probes.h"

#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* Without a probe memory all mutants are off. Pages that nobody touches cost nothing. */
static unsigned char idle_switches[CMUTATE_MOST_PROBES];
static long idle_fuel[CMUTATE_MOST_PROBES];
static struct cmutate_probe_memory idle_probe_memory;

volatile unsigned char* cmutate_switches = idle_switches;
volatile long* cmutate_fuel = idle_fuel;
__attribute__((visibility("hidden"))) volatile struct cmutate_probe_memory* cmutate_probe_memory =
    &idle_probe_memory;

static char build_log[PATH_MAX];
static int lost_environment;

static size_t read_proc(long pid, const char* name, char* text, size_t size) {
  char path[64];
  snprintf(path, sizeof path, "/proc/%ld/%s", pid, name);
  const int file = open(path, O_RDONLY | O_CLOEXEC);
  const ssize_t length = file < 0 ? 0 : read(file, text, size - 1);
  if (file >= 0) close(file);
  text[length > 0 ? length : 0] = '\0';
  return length > 0 ? (size_t)length : 0;
}

/* A number of /proc/<pid>/stat, counted as proc(5) does. */
static long stat_field(long pid, int field) {
  char text[1024];
  read_proc(pid, "stat", text, sizeof text);
  const char* at = strrchr(text, ')');
  for (int passed = 2; at != NULL && passed < field; ++passed) at = strchr(at + 1, ' ');
  return at == NULL ? 0 : strtol(at, NULL, 10);
}

__attribute__((visibility("hidden"))) long cmutate_thread_count(void) {
  return stat_field(getpid(), 20);
}

static const char* probe_memory_of_supervisor(char* text, size_t size) {
  for (long pid = getppid(); pid > 1; pid = stat_field(pid, 4)) {
    const size_t length = read_proc(pid, "cmdline", text, size);
    const char* first_argument = text + strlen(text) + 1;
    const size_t prefix = strlen(CMUTATE_PROBE_MEMORY_ARGUMENT);
    if (first_argument < text + length && strncmp(first_argument, CMUTATE_PROBE_MEMORY_ARGUMENT, prefix) == 0)
      return first_argument + prefix;
  }
  return NULL;
}

static void count_start(void) {
  __atomic_add_fetch(&cmutate_probe_memory->processes_started, 1, __ATOMIC_RELAXED);
}

static void attach(const char* path) {
  const int file = open(path, O_RDWR | O_CLOEXEC);
  struct stat status;
  if (file < 0) return;
  void* memory = fstat(file, &status) != 0
                     ? MAP_FAILED
                     : mmap(NULL, (size_t)status.st_size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  close(file);
  if (memory == MAP_FAILED) return;
  cmutate_probe_memory = memory;
  cmutate_fuel = (volatile long*)(cmutate_probe_memory + 1);
  cmutate_switches = (volatile unsigned char*)(cmutate_fuel + cmutate_probe_memory->counter_count);
  count_start();
  pthread_atfork(NULL, NULL, count_start);
}

static void append_to(const char* path, int flags, const void* bytes, size_t size) {
  const int file = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | flags, 0644);
  if (file < 0) return;
  if (write(file, bytes, size) < 0) unlink(path);
  close(file);
}

/* One pair of files for each command line and version of the program: the command, and the slots it reached.
 */
static void start_build_log(const char* folder) {
  char command[8192];
  char path[PATH_MAX];
  struct stat program;
  const ssize_t program_length = readlink("/proc/self/exe", command, PATH_MAX);
  if (program_length < 0 || stat("/proc/self/exe", &program) != 0) return;
  size_t length = (size_t)program_length;
  command[length++] = '\0';
  length += read_proc(getpid(), "cmdline", command + length, sizeof command - length);
  unsigned long long hash = (unsigned long long)program.st_mtim.tv_sec ^ (unsigned)program.st_mtim.tv_nsec;
  for (size_t at = 0; at < length; ++at) hash = (hash * 1099511628211ULL) ^ (unsigned char)command[at];
  snprintf(path, sizeof path, "%s/%llx.command", folder, hash);
  append_to(path, O_EXCL, command, length);
  snprintf(build_log, sizeof build_log, "%s/%llx.slots", folder, hash);
  memset(idle_switches, CMUTATE_UNREACHED, sizeof idle_switches);
}

/* Priorities below 101 are the implementation's, so in a static program too this precedes the user's code. */
__attribute__((constructor(50))) static void start(void) {
  char text[2 * PATH_MAX];
  const char* step_seconds = getenv(CMUTATE_BUILD_STEP_VARIABLE);
  if (step_seconds != NULL) alarm((unsigned)strtoul(step_seconds, NULL, 10));
  const char* log_folder = getenv(CMUTATE_BUILD_LOG_VARIABLE);
  if (log_folder != NULL) {
    start_build_log(log_folder);
    return;
  }
  const char* probe_memory = getenv(CMUTATE_PROBE_MEMORY_VARIABLE);
  lost_environment = probe_memory == NULL;
  if (lost_environment) probe_memory = probe_memory_of_supervisor(text, sizeof text);
  if (probe_memory != NULL) attach(probe_memory);
}

/* Counts the processes whose line coverage can be read. A process that never gets here has not written its
   counts, and one that lost its environment has written them to the wrong place. */
__attribute__((destructor(50))) static void finish(void) {
  if (!lost_environment) __atomic_add_fetch(&cmutate_probe_memory->processes_finished, 1, __ATOMIC_RELAXED);
}

int cmutate_hit(unsigned slot) {
  if (cmutate_probe_memory->active == slot + 1) {
    cmutate_probe_memory->active_reached = 1;
    if (cmutate_probe_memory->trap) kill(getpid(), SIGKILL);
    return 1;
  }
  cmutate_switches[slot] = CMUTATE_INFECTED;
  if (build_log[0] != '\0') append_to(build_log, 0, &slot, sizeof slot);
  return 0;
}

int cmutate_hit_if(unsigned slot, int differs) {
  if (differs || cmutate_probe_memory->active == slot + 1) return cmutate_hit(slot);
  /* Another thread may have just recorded a difference. */
  if (cmutate_switches[slot] == CMUTATE_UNREACHED)
    __sync_bool_compare_and_swap(&cmutate_switches[slot], CMUTATE_UNREACHED, CMUTATE_REACHED);
  return 0;
}

int cmutate_enter(unsigned gate, unsigned counter) {
  if (cmutate_probe_memory->active != 0 && cmutate_probe_memory->active_gate != gate + 1)
    cmutate_switches[gate] = 0;
  return --cmutate_fuel[counter] < 0 && cmutate_spent(counter);
}

void cmutate_misfit(void) {
  cmutate_probe_memory->misfit = 1;
  for (;;) kill(getpid(), SIGKILL);
}

int cmutate_spent(unsigned counter) {
  if (cmutate_probe_memory->active != 0 &&
      clock() / (CLOCKS_PER_SEC / 1000) < (clock_t)cmutate_probe_memory->grace_milliseconds) {
    cmutate_fuel[counter] = 10000;
    return 0;
  }
  /* With threads, a loop may be waiting for another, and its count says nothing. */
  if (cmutate_probe_memory->active == 0 || cmutate_thread_count() > 1) {
    cmutate_fuel[counter] = LONG_MAX / 2;
    return 0;
  }
  cmutate_probe_memory->spent = counter + 1;
  return kill(getpid(), SIGKILL);
}
