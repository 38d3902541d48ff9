/* Makes the system calls that a shell cannot: `actor ACTION ARGUMENT...`. It exits with 0, or with the error
   of the call that failed. A socket's name is a port on loopback, a path, or "@" and an abstract name. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <mqueue.h>
#include <signal.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/shm.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/un.h>
#include <sys/xattr.h>
#include <unistd.h>

static long must(long result) {
  if (result < 0) exit(errno);
  return result;
}

struct address {
  union {
    struct sockaddr any;
    struct sockaddr_in internet;
    struct sockaddr_un local;
  };
  socklen_t size;
};

static struct address address_of(const char* name) {
  struct address address = {.size = sizeof address.internet};
  if (name[0] >= '0' && name[0] <= '9') {
    address.internet = (struct sockaddr_in){AF_INET, htons((uint16_t)atoi(name)), {htonl(INADDR_LOOPBACK)}};
    return address;
  }
  address.local.sun_family = AF_UNIX;
  snprintf(address.local.sun_path, sizeof address.local.sun_path, "%s", name);
  if (name[0] == '@') address.local.sun_path[0] = '\0';
  address.size = (socklen_t)(offsetof(struct sockaddr_un, sun_path) + strlen(name));
  return address;
}

/* `how` is "connect", "sendto" or "sendmsg". */
static void reach(const char* how, struct address address) {
  const int is_stream = strcmp(how, "connect") == 0;
  const int own = (int)must(socket(address.any.sa_family, is_stream ? SOCK_STREAM : SOCK_DGRAM, 0));
  struct iovec part = {"x", 1};
  const struct msghdr message = {
      .msg_name = &address.any, .msg_namelen = address.size, .msg_iov = &part, .msg_iovlen = 1};
  if (is_stream) must(connect(own, &address.any, address.size));
  if (strcmp(how, "sendto") == 0) must(sendto(own, "x", 1, 0, &address.any, address.size));
  if (strcmp(how, "sendmsg") == 0) must(sendmsg(own, &message, 0));
}

static void start_connection(struct address address) {
  must(connect((int)must(socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0)), &address.any, address.size));
}

static void serve_and_reach(const char* how, struct address address) {
  const int is_stream = strcmp(how, "connect") == 0;
  const int server = (int)must(socket(address.any.sa_family, is_stream ? SOCK_STREAM : SOCK_DGRAM, 0));
  must(bind(server, &address.any, address.size));
  if (is_stream) must(listen(server, 1));
  must(getsockname(server, &address.any, &address.size));
  reach(how, address);
}

/* Runs a command on what looks like a kernel without that call. */
static void run_without(const char* feature, char** command) {
  const unsigned number = strcmp(feature, "landlock") == 0 ? SYS_landlock_create_ruleset : SYS_seccomp;
  struct sock_filter instructions[] = {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
                                       BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, number, 0, 1),
                                       BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS),
                                       BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
  const struct sock_fprog program = {sizeof instructions / sizeof *instructions, instructions};
  must(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0));
  must(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program));
  must(execvp(command[0], command));
}

static void publish(const char* path) {
  char link[32];
  snprintf(link, sizeof link, "/proc/self/fd/%ld", must(open("/tmp", O_TMPFILE | O_WRONLY, 0600)));
  must(linkat(AT_FDCWD, link, AT_FDCWD, path, AT_SYMLINK_FOLLOW));
}

static void ignore_signal(int number) {
  (void)number;
}

/* Ends with EINTR once a timer has broken off a call that never waits by itself. */
static void write_under_a_timer(void) {
  const struct sigaction without_restart = {.sa_handler = ignore_signal};
  const struct itimerval often = {{0, 50}, {0, 50}};
  must(sigaction(SIGALRM, &without_restart, NULL));
  must(setitimer(ITIMER_REAL, &often, NULL));
  for (int round = 0; round < 200000; ++round) close((int)must(open("/dev/null", O_WRONLY)));
}

static void use_ipc(const char* action, const char* name) {
  if (strcmp(action, "make-memory") == 0) {
    const int id = (int)must(shmget(atoi(name), 64, IPC_CREAT | 0600));
    must((long)shmat(id, NULL, 0));
    printf("%d", id);
  }
  if (strcmp(action, "write-memory") == 0) *(char*)must((long)shmat(atoi(name), NULL, 0)) = 'x'; /* NOLINT */
  if (strcmp(action, "remove-memory") == 0) must(shmctl(atoi(name), IPC_RMID, NULL));
  if (strcmp(action, "make-queue") == 0)
    must(mq_send((int)must(mq_open(name, O_CREAT | O_RDWR, 0600, NULL)), "x", 1, 0));
  if (strcmp(action, "remove-queue") == 0) must(mq_unlink(name));
}

int main(int count, char** words) {
  if (count < 3) return EINVAL;
  const char* action = words[1];
  if (strcmp(action, "reach") == 0) reach(words[2], address_of(words[3]));
  if (strcmp(action, "serve") == 0) serve_and_reach(words[2], address_of(words[3]));
  if (strcmp(action, "without") == 0) run_without(words[2], words + 3);
  if (strcmp(action, "rename") == 0) must(rename(words[2], words[3]));
  if (strcmp(action, "publish") == 0) publish(words[2]);
  if (strcmp(action, "start-connection") == 0) start_connection(address_of(words[2]));
  if (strcmp(action, "fchmod") == 0) must(fchmod((int)must(open(words[2], O_RDONLY)), 0));
  if (strcmp(action, "setxattr") == 0) must(setxattr(words[2], "user.mark", "x", 1, 0));
  if (strcmp(action, "io_uring") == 0) must(syscall(SYS_io_uring_setup, 1, (char[256]){0}));
  if (strcmp(action, "timer") == 0) write_under_a_timer();
  use_ipc(action, words[2]);
  return 0;
}
