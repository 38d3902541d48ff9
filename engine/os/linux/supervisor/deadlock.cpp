#include "engine/os/linux/supervisor/deadlock.hpp"

#include "engine/os/linux/process_tree.hpp"

#include <array>
#include <fstream>
#include <linux/futex.h>
#include <optional>
#include <sys/syscall.h>

namespace cmutate {
namespace {

/// True if the process can write to shared memory other than the probe memory.
bool shares_memory(pid_t process) {
  std::ifstream maps("/proc/" + std::to_string(process) + "/maps");
  int count = 0;
  for (std::string line; std::getline(maps, line);) count += line.find(" rw-s ") == std::string::npos ? 0 : 1;
  return count > 1;
}

bool waits_without_limit(pid_t process, const std::filesystem::path& thread) {
  long call = -1; // the file says "running" of a thread that is awake
  std::array<std::uint64_t, 4> arguments{};
  std::ifstream text(thread / "syscall");
  text >> call >> std::hex;
  for (std::uint64_t& argument : arguments) text >> argument;
  if (!text) return false;
  if (call == SYS_wait4 || call == SYS_waitid) return !children_of(process).empty();
  const int operation = static_cast<int>(arguments[1]) & FUTEX_CMD_MASK;
  return call == SYS_futex && (operation == FUTEX_WAIT || operation == FUTEX_WAIT_BITSET) &&
         arguments[3] == 0 && ((arguments[1] & FUTEX_PRIVATE_FLAG) != 0 || !shares_memory(process));
}

/// Each thread with the number of times that it has gone to sleep. Nothing if one may wake.
std::optional<std::string> sleeping_threads(const std::vector<pid_t>& processes) {
  std::string threads;
  for (const pid_t process : processes)
    for (const std::filesystem::path& thread : threads_of(process)) {
      const std::string sleeps = field_in(thread / "status", "voluntary_ctxt_switches:");
      if (sleeps.empty() || !waits_without_limit(process, thread)) return std::nullopt;
      threads += thread.native() + sleeps;
    }
  return threads.empty() ? std::nullopt : std::optional(threads);
}

} // namespace

// One look proves nothing, as a thread may wake one that was looked at before. If a second look finds that
// none has run, then all slept at once. The processes are listed again in case one was started meanwhile.
bool are_deadlocked(const std::function<std::vector<pid_t>()>& processes) {
  const std::optional<std::string> first = sleeping_threads(processes());
  return first && first == sleeping_threads(processes());
}

} // namespace cmutate
