/* A test program with one switch. With it on, the program does what the first word of the mutant's id names.
   Whatever it does has an end, even if no limit stops it. */
#include "runtime/probes.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { mebibyte = 1 << 20, lifetime_seconds = 300, saw_another_run = 3 };

static const char* id;

static int is(const char* deed) {
  return strncmp(id, deed, strlen(deed)) == 0 && id[strlen(deed)] == '.';
}

static const char* in_folder(const char* folder, const char* name) {
  static char path[4096];
  snprintf(path, sizeof path, "%s/%s", folder, name);
  return path;
}

static int create(const char* path) {
  return close(open(path, O_WRONLY | O_CREAT | O_EXCL, 0644)) == 0;
}

static int all_is_fresh(void) {
  return access("kept", F_OK) == 0 && access("litter", F_OK) != 0 &&
         access(in_folder(getenv("HOME"), "litter"), F_OK) != 0;
}

static int litter(void) {
  return mkdir("litter", 0755) == 0 && create(in_folder("litter", id)) &&
         create(in_folder(getenv("HOME"), "litter"));
}

static void flood(long mebibytes) {
  static char block[mebibyte];
  memset(block, 'x', sizeof block);
  while (mebibytes-- > 0) fwrite(block, 1, sizeof block, stdout);
}

static void hoard(void) {
  for (int held = 0; held < 256; ++held) memset(malloc(mebibyte), 1, mebibyte);
  pause();
}

static void leave_grandchild(int detached, int stubborn) {
  if (stubborn) signal(SIGTERM, SIG_IGN);
  if (fork() != 0) return;
  if (detached) {
    setsid();
    close(STDOUT_FILENO);
    close(STDERR_FILENO);
  }
  if (fork() == 0) sleep(lifetime_seconds);
  _exit(0);
}

static void spin(int counted) {
  for (;;)
    if (counted && --cmutate_counters[0] < 0) cmutate_spent(0);
}

/* Only the first run with this id waits, and its file tells the test that the moment has come. */
static void await_blow(const char* folder) {
  if (!create(in_folder(folder, id))) return;
  leave_grandchild(1, 0);
  pause();
}

int main(int argument_count, char** arguments) {
  alarm(lifetime_seconds);
  if (argument_count != 2 || !all_is_fresh()) return saw_another_run;
  if (!(cmutate_switches[1] && cmutate_hit(1))) return 0;
  id = getenv("CMUTATE_MUTANT_ID");
  printf("I am %s\n", id);
  fflush(stdout);

  if (is("abort")) abort();
  if (is("crash")) *(volatile int*)0 = 1;
  if (is("loop")) spin(1);
  if (is("spin")) spin(0);
  if (is("stubborn-sleep")) signal(SIGTERM, SIG_IGN);
  if (is("sleep") || is("stubborn-sleep")) pause();
  if (is("stop")) raise(SIGSTOP);
  if (is("flood")) flood(12);
  if (is("endless-flood")) flood(1L << 30);
  if (is("hoard")) hoard();
  if (is("litter") && !litter()) return saw_another_run;
  if (is("delete") && unlink("kept") != 0) return saw_another_run;
  if (is("blocked-grandchild")) leave_grandchild(0, 0);
  if (is("detached-grandchild")) leave_grandchild(1, 0);
  if (is("stubborn-grandchild")) leave_grandchild(1, 1);
  if (is("await")) await_blow(arguments[1]);
  return is("fail") || is("flood") || is("delete");
}
