/* What the probes in the code of tests call. They let a program run only some of its test functions, or stop
   at its first failure. Only the shared runtime has this. */
#define _GNU_SOURCE
#include "probe_layout.h"
#include "probes.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

extern volatile struct cmutate_probe_memory* cmutate_probe_memory;
const char* cmutate_variable(char** environment, const char* name);

static void write_line(long descriptor, const char* line) {
  syscall(SYS_write, descriptor, line, strlen(line));
}

/* `marked_name` starts with the mark, by which CMutate also knows such a program. */
int cmutate_skips_case(const char* marked_name, const char* file, int line) {
  char text[8192];
  const char* name = marked_name + strlen(CMUTATE_CASE_MARK);
  const char* list = cmutate_variable(environ, CMUTATE_CASE_LIST_VARIABLE);
  const char* chosen = cmutate_variable(environ, CMUTATE_CASES_VARIABLE);
  const int error = errno;
  int skips = list != NULL;
  if (list != NULL) {
    const long descriptor = syscall(SYS_openat, AT_FDCWD, list, O_WRONLY | O_CREAT | O_APPEND, 0644);
    snprintf(text, sizeof text, "%s\t%d\t%s\n", name, line, file);
    write_line(descriptor, text);
    syscall(SYS_close, descriptor);
  } else if (chosen != NULL) {
    snprintf(text, sizeof text, "\n%s\n", name);
    skips = strstr(chosen, text) == NULL;
    snprintf(text, sizeof text, "\n%s\n", marked_name);
    if (!skips) write_line(STDERR_FILENO, text);
  }
  errno = error;
  return skips;
}

/* Returns whether the caller is to record a failure. */
int cmutate_check(unsigned record) {
  return record == cmutate_probe_memory->failure_record &&
         __atomic_add_fetch(&cmutate_probe_memory->checks, 1, __ATOMIC_RELAXED) ==
             cmutate_probe_memory->forced_check;
}

void cmutate_record_failure(unsigned record) {
  /* The variable of a further process is not the one that decides. */
  if (record != cmutate_probe_memory->failure_record || cmutate_probe_memory->processes_started > 1) return;
  cmutate_probe_memory->recorded_failure = 1;
  if (!cmutate_probe_memory->stops_at_failure) return;
  fflush(stdout);
  cmutate_probe_memory->stopped_at_failure = 1;
  syscall(SYS_kill, syscall(SYS_getpid), SIGKILL);
}
