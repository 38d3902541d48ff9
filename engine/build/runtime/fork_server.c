/* Stops a test program at main and forks it for each run, so that loading and static initialisers are paid
   once. Only the shared runtime has this: it takes the place of a libc function. */
#define _GNU_SOURCE
#include "probe_layout.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum { landlock_restrict_self_call = 446, most_request_bytes = 4 << 20 };

typedef int (*main_function)(int, char**, char**);
typedef int (*start_function)(main_function, int, char**, void*, void*, void*, void*);

extern volatile struct cmutate_probe_memory* cmutate_probe_memory;
long cmutate_thread_count(void);
void cmutate_start_tracing(void);
const char* cmutate_variable(char** environment, const char* name);

static main_function real_main;
/* In a fork that runs a test, and in its children: the id of that fork. */
__attribute__((visibility("hidden"))) pid_t cmutate_test_process;

static int open_descriptor_count(void) {
  int count = 0;
  DIR* folder = opendir("/proc/self/fd");
  if (folder == NULL) return INT_MAX;
  for (const struct dirent* entry; (entry = readdir(folder)) != NULL;) count += entry->d_name[0] != '.';
  closedir(folder);
  return count - 1;
}

static int shared_mapping_count(void) {
  char line[PATH_MAX + 128];
  int count = 0;
  FILE* maps = fopen("/proc/self/maps", "re");
  if (maps == NULL) return INT_MAX;
  while (fgets(line, sizeof line, maps) != NULL) count += strstr(line, " rw-s ") != NULL;
  fclose(maps);
  return count;
}

/* Whether static initialisers left nothing that a fork would lose, or that forks would share. */
static int forking_is_safe(void) {
  struct itimerval timer;
  siginfo_t child;
  return cmutate_thread_count() == 1 && open_descriptor_count() == CMUTATE_SERVER_FD + 1 &&
         shared_mapping_count() == 1 && getitimer(ITIMER_REAL, &timer) == 0 && !timerisset(&timer.it_value) &&
         waitid(P_ALL, 0, &child, WEXITED | WNOHANG | WNOWAIT) != 0;
}

static void tell(const void* bytes, size_t size) {
  if (send(CMUTATE_SERVER_FD, bytes, size, MSG_NOSIGNAL) != (ssize_t)size) _exit(0);
}

/* Ends the server when the supervisor has gone. `descriptors` gets the output and the ruleset, or -1. */
static struct cmutate_fork_request receive_request(char* strings, int descriptors[2]) {
  struct cmutate_fork_request request;
  union {
    struct cmsghdr header;
    char room[CMSG_SPACE(2 * sizeof(int))];
  } control;
  struct iovec part = {&request, sizeof request};
  struct msghdr message = {
      .msg_iov = &part, .msg_iovlen = 1, .msg_control = &control, .msg_controllen = sizeof control};
  if (recvmsg(CMUTATE_SERVER_FD, &message, MSG_WAITALL) != sizeof request || message.msg_controllen == 0 ||
      request.bytes > most_request_bytes ||
      recv(CMUTATE_SERVER_FD, strings, request.bytes, MSG_WAITALL) != (ssize_t)request.bytes)
    _exit(0);
  descriptors[1] = -1;
  memcpy(descriptors, CMSG_DATA(&control.header), control.header.cmsg_len - CMSG_LEN(0));
  return request;
}

/* NOLINTNEXTLINE(bugprone-reserved-identifier): the sanitizers' name */
__attribute__((weak)) void __sanitizer_symbolize_pc(void* place, const char* format, char* text, size_t size);

/* GCC's sanitizers read all debug information for their first report, which takes far longer than most tests.
   Once a fork seems to have done so, the server does, and later forks inherit the result. Clang's would start
   a process, which forks cannot share. */
static void prepare_for_reports(const struct cmutate_fork_result* last) {
#ifdef __clang__
  (void)last;
#else
  static int is_prepared;
  char text[PATH_MAX];
  if (is_prepared || !__sanitizer_symbolize_pc || last->wait_status == 0 || last->cpu_microseconds < 50000)
    return;
  is_prepared = 1;
  __sanitizer_symbolize_pc(__builtin_return_address(0), "%f", text, sizeof text);
#endif
}

static void report_on(pid_t child) {
  int status = 0;
  struct rusage usage;
  const int32_t pid = child;
  tell(&pid, sizeof pid);
  while (wait4(child, &status, 0, &usage) < 0)
    if (errno != EINTR) _exit(0);
  timeradd(&usage.ru_utime, &usage.ru_stime, &usage.ru_utime);
  const struct cmutate_fork_result result = {
      status, (usage.ru_utime.tv_sec * 1000000LL) + usage.ru_utime.tv_usec, usage.ru_maxrss};
  tell(&result, sizeof result);
  prepare_for_reports(&result);
}

/* Makes a new fork look like a process that the supervisor started. The folder is entered anew because the
   files under it may have been mounted afresh. */
static int become_test(const char* folder, const int descriptors[2]) {
  return setpgid(0, 0) == 0 && prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && chdir(folder) == 0 &&
         dup2(descriptors[0], STDOUT_FILENO) >= 0 && dup2(descriptors[0], STDERR_FILENO) >= 0 &&
         (descriptors[1] < 0 || syscall(landlock_restrict_self_call, descriptors[1], 0) == 0);
}

/* Returns only in a fork, with the arguments for main. */
static char** serve(int* argument_count) {
  char folder[PATH_MAX];
  const int32_t ready = 1;
  /* Not on the heap, where a leak checker would find it. The arguments' pointers follow the strings. */
  char* strings = mmap(NULL, 9 * (size_t)most_request_bytes + 16, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (strings == MAP_FAILED || getcwd(folder, sizeof folder) == NULL || !forking_is_safe()) _exit(0);
  tell(&ready, sizeof ready);
  for (;;) {
    int descriptors[2];
    const struct cmutate_fork_request request = receive_request(strings, descriptors);
    const pid_t child = fork();
    if (child < 0) _exit(0);
    if (child == 0 && !become_test(folder, descriptors)) {
      shutdown(CMUTATE_SERVER_FD,
               SHUT_RDWR); /* the loss of its server tells the supervisor that no test ran */
      _exit(0);
    }
    close(descriptors[0]);
    if (descriptors[1] >= 0) close(descriptors[1]);
    if (child > 0) {
      setpgid(child, child);
      report_on(child);
      continue;
    }
    close(CMUTATE_SERVER_FD);
    cmutate_test_process = getpid();
    char** arguments = (char**)(strings + ((request.bytes + 7) & ~7U));
    for (uint32_t index = 0; index < request.argument_count + request.variable_count; ++index) {
      if (index < request.argument_count)
        arguments[index] = strings;
      else
        putenv(strings);
      strings += strlen(strings) + 1;
    }
    arguments[request.argument_count] = NULL; /* an earlier request's bytes may lie there */
    *argument_count = (int)request.argument_count;
    return arguments;
  }
}

static int has_failed;

/* A test that fails mostly leaks too, and the report on that takes longer than the test.
   NOLINTNEXTLINE(bugprone-reserved-identifier): the sanitizer's name */
int __lsan_is_turned_off(void) {
  int (*const own_answer)(void) = (int (*)(void))dlsym(RTLD_NEXT, "__lsan_is_turned_off");
  return has_failed || (own_answer != NULL && own_answer());
}

static int main_or_serve(int argument_count, char** arguments, char** environment) {
  const char* added_variable = cmutate_variable(environ, CMUTATE_SERVER_VARIABLE);
  if (added_variable == NULL) return real_main(argument_count, arguments, environment);
  unsetenv(added_variable);
  unsetenv(CMUTATE_SERVER_VARIABLE);
  arguments = serve(&argument_count);
  cmutate_start_tracing();
  const int code = real_main(argument_count, arguments, environ);
  has_failed = (code & 0xff) != 0 && cmutate_probe_memory->exit_code_decides;
  return code;
}

/* NOLINTNEXTLINE(bugprone-reserved-identifier): the name by which every program's start-up code calls libc */
int __libc_start_main(main_function program, int argument_count, char** arguments, void* init, void* fini,
                      void* loader_fini, void* stack_end) {
  const start_function real_start = (start_function)dlsym(RTLD_NEXT, "__libc_start_main");
  real_main = program;
  cmutate_probe_memory->can_serve = 1;
  return real_start(main_or_serve, argument_count, arguments, init, fini, loader_fini, stack_end);
}
