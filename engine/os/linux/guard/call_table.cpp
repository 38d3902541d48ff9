#include "engine/os/linux/guard/call_table.hpp"

#include <algorithm>
#include <fcntl.h>
#include <linux/fs.h>
#include <sys/ioctl.h>
#include <sys/ptrace.h>
#include <sys/stat.h>
#include <utime.h>

namespace cmutate {
namespace {

constexpr std::uint64_t low_half = 0xffff'ffff;

constexpr FileArgument by_path(int position) {
  return {no_argument, position};
}

constexpr FileArgument by_folder_and_path(int position) {
  return {position, position + 1};
}

std::vector<ArgumentTest> opens_to_write(unsigned flags) {
  std::vector<ArgumentTest> tests;
  for (const std::uint64_t flag : {O_WRONLY, O_RDWR, O_CREAT, O_TRUNC}) tests.push_back({flags, flag, flag});
  return tests;
}

/// glibc makes `fstat` a call with an empty path.
std::vector<ArgumentTest> has_path(unsigned flags) {
  return {{flags, AT_EMPTY_PATH, 0}};
}

std::vector<ArgumentTest> is_one_of(unsigned position, std::initializer_list<std::uint64_t> values) {
  std::vector<ArgumentTest> tests;
  for (const std::uint64_t value : values) tests.push_back({position, low_half, value});
  return tests;
}

std::vector<CheckedCall> make_call_table() {
  using enum Effect;
  using enum Links;
  using Use = Buffer::Use;
  constexpr int none = no_argument;
  constexpr FileArgument path = by_path(0);
  constexpr FileArgument at = by_folder_and_path(0);
  constexpr FileArgument descriptor = {0};
  constexpr Buffer unknown = {Use::unknown};
  constexpr std::size_t two_times = 2 * sizeof(timespec);
  constexpr std::string_view mode = "change the mode of";
  constexpr std::string_view owner = "change the owner of";
  constexpr std::string_view times = "change the times of";
  constexpr std::string_view attributes = "change the attributes of";
  // clang-format off
  std::vector<CheckedCall> table = {
    {"open",             open_file,    "write to", path, followed, 1, {}, {}, opens_to_write(1)},
    {"openat",           open_file,    "write to", at,   followed, 2, {}, {}, opens_to_write(2)},
    {"openat2",          open_file,    "write to", at,   followed, 2},
    {"creat",            open_file,    "write to", path},
    {"truncate",         write_file,   "write to", path},
    {"truncate64",       write_file,   "write to", path, followed, none, unknown},
    {"mkdir",            make_file,    "make",     path, kept},
    {"mkdirat",          make_file,    "make",     at,   kept},
    {"mknod",            make_file,    "make",     path, kept},
    {"mknodat",          make_file,    "make",     at,   kept},
    {"symlink",          make_file,    "make",     by_path(1),            kept, none, {Use::text_in, 0}},
    {"symlinkat",        make_file,    "make",     by_folder_and_path(1), kept, none, {Use::text_in, 0}},
    {"unlink",           remove_file,  "remove",   path, kept},
    {"unlinkat",         remove_file,  "remove",   at,   kept},
    {"rmdir",            remove_file,  "remove",   path, kept},
    {"rename",           rename_file,  "rename",   path, kept, none, {}, by_path(1)},
    {"renameat",         rename_file,  "rename",   at,   kept, none, {}, by_folder_and_path(2)},
    {"renameat2",        rename_file,  "rename",   at,   kept, none, {}, by_folder_and_path(2)},
    {"link",             link_file,    "link to",  path, kept, none, {}, by_path(1)},
    {"linkat",           link_file,    "link to",  at,   kept, 4,    {}, by_folder_and_path(2)},

    {"chmod",            alter_file,   mode,       path},
    {"fchmodat",         alter_file,   mode,       at},
    {"fchmod",           alter_file,   mode,       descriptor, followed, none, unknown},
    {"chown",            alter_file,   owner,      path},
    {"chown32",          alter_file,   owner,      path, followed, none, unknown},
    {"lchown",           alter_file,   owner,      path, kept},
    {"lchown32",         alter_file,   owner,      path, kept,     none, unknown},
    {"fchownat",         alter_file,   owner,      at,   followed, 4},
    {"fchown",           alter_file,   owner,      descriptor, followed, none, unknown},
    {"fchown32",         alter_file,   owner,      descriptor, followed, none, unknown},
    {"utime",            alter_file,   times,      path, followed, none, {Use::struct_in, 1, sizeof(utimbuf)}},
    {"utimes",           alter_file,   times,      path, followed, none, {Use::struct_in, 1, two_times}},
    {"futimesat",        alter_file,   times,      at,   followed, none, {Use::struct_in, 2, two_times}},
    {"utimensat",        alter_file,   times,      at,   followed, 3,    {Use::struct_in, 2, two_times}},
    {"utimensat_time64", alter_file,   times,      at,   followed, 3,    unknown},
    {"setxattr",         alter_file,   attributes, path, followed, none, unknown},
    {"lsetxattr",        alter_file,   attributes, path, kept,     none, unknown},
    {"fsetxattr",        alter_file,   attributes, descriptor, followed, none, unknown},
    {"removexattr",      alter_file,   attributes, path, followed, none, unknown},
    {"lremovexattr",     alter_file,   attributes, path, kept,     none, unknown},
    {"fremovexattr",     alter_file,   attributes, descriptor, followed, none, unknown},
    {"ioctl",            alter_file,   attributes, descriptor, followed, none, unknown, {},
     is_one_of(1, {FS_IOC_SETFLAGS, FS_IOC32_SETFLAGS, FS_IOC_FSSETXATTR})},

    {"stat",             look_at_file, "examine",  path, followed, none, {Use::struct_out, 1, sizeof(struct stat)}},
    {"lstat",            look_at_file, "examine",  path, kept,     none, {Use::struct_out, 1, sizeof(struct stat)}},
    {"newfstatat",       look_at_file, "examine",  at,   followed, 3,    {Use::struct_out, 2, sizeof(struct stat)}, {}, has_path(3)},
    {"statx",            look_at_file, "examine",  at,   followed, 2,    {Use::struct_out, 4, sizeof(struct statx)}, {}, has_path(2)},
    {"access",           look_at_file, "examine",  path},
    {"faccessat",        look_at_file, "examine",  at},
    {"faccessat2",       look_at_file, "examine",  at,   followed, 3},
    {"readlink",         look_at_file, "examine",  path, kept,     none, {Use::bytes_out, 1}},
    {"readlinkat",       look_at_file, "examine",  at,   kept,     none, {Use::bytes_out, 2}},
    {"stat64",           look_at_file, "examine",  path, followed, none, unknown},
    {"lstat64",          look_at_file, "examine",  path, kept,     none, unknown},
    {"fstatat64",        look_at_file, "examine",  at,   followed, 3,    unknown, {}, has_path(3)},
    {"statfs",           look_at_file, "examine",  path, followed, none, unknown},
    {"getxattr",         look_at_file, "examine",  path, followed, none, unknown},
    {"chdir",            look_at_file, "enter",    path, followed, none, unknown},
    {"execve",           look_at_file, "run",      path, followed, none, unknown},
    {"execveat",         look_at_file, "run",      at,   followed, 4,    unknown},
    {"getdents",         look_at_file, "list",     descriptor, followed, none, unknown},
    {"getdents64",       look_at_file, "list",     descriptor, followed, none, unknown},
    {"inotify_add_watch", look_at_file, "watch",   by_path(1), followed, none, unknown},

    {"connect",          Effect::connect, "reach"},
    {"sendto",           send_to,         "reach", {}, followed, none, {}, {}, {{4}}},
    {"sendmsg",          send_messages,   "reach"},
    {"sendmmsg",         send_messages,   "reach"},
    {"bind",             Effect::bind,    "make"},

    {"kill",              steer_process, "signal", {}, followed, 1},
    {"tkill",             steer_process, "signal", {}, followed, 1},
    {"tgkill",            steer_process, "signal", {}, followed, 2},
    {"rt_sigqueueinfo",   steer_process, "signal", {}, followed, 1},
    {"rt_tgsigqueueinfo", steer_process, "signal", {}, followed, 2},
    {"pidfd_send_signal", steer_process, "signal", {}, followed, 1},
    {"fcntl",             steer_process, "signal", {}, followed, none, {}, {}, is_one_of(1, {F_SETOWN})},
    {"fcntl64",           steer_process, "signal", {}, followed, none, {}, {}, is_one_of(1, {F_SETOWN})},
    {"ptrace",            steer_process, "trace",  {}, followed, none, {}, {}, is_one_of(0, {PTRACE_ATTACH, PTRACE_SEIZE})},
    {"process_vm_writev", steer_process, "write to"},
    {"prlimit64",         steer_process, "limit",  {}, followed, none, {}, {}, {{0}}},

    {"socketcall",     multiplex},
    {"ipc",            multiplex},
    {"io_uring_setup", start_io_uring, "use io_uring"},
  };
  // clang-format on
  for (const char* name : {"shmget", "shmat", "shmctl", "semget", "semop", "semtimedop", "semtimedop_time64",
                           "semctl", "msgget", "msgsnd", "msgrcv", "msgctl", "mq_open", "mq_unlink"})
    table.push_back({name, use_ipc, "change"});
  for (const char* name : {"alarm", "setitimer", "timer_create"}) table.push_back({name, set_timer});
  for (const char* name :
       {"reboot", "kexec_load", "kexec_file_load", "sethostname", "setdomainname", "settimeofday",
        "clock_settime", "clock_settime64", "swapon", "swapoff", "init_module", "finit_module",
        "delete_module", "mount", "umount2", "move_mount", "mount_setattr", "pivot_root", "acct"})
    table.push_back({name, change_machine, "call"});
  return table;
}

} // namespace

std::span<const CheckedCall> checked_calls() {
  static const std::vector<CheckedCall> table = make_call_table();
  return table;
}

const CheckedCall* find_checked_call(std::string_view name) {
  const auto found = std::ranges::find(checked_calls(), name, &CheckedCall::name);
  return found == checked_calls().end() ? nullptr : &*found;
}

} // namespace cmutate
