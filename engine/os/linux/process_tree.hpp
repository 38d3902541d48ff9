#pragma once

#include <cstdint>
#include <filesystem>
#include <set>
#include <string>
#include <sys/types.h>
#include <vector>

// The processes below this one, as /proc shows them. A subreaper keeps all its descendants there, however
// they detach themselves.
namespace cmutate {

/// Their folders in /proc.
std::vector<std::filesystem::path> threads_of(pid_t process);

/// 0 for a process that has gone. Also accepts a thread id.
pid_t parent_of(pid_t process);

std::vector<pid_t> children_of(pid_t parent);
/// The fallback of `children_of` for a kernel without /proc/PID/task/TID/children. Scans all processes.
std::vector<pid_t> find_children_among_all(pid_t parent);

/// These processes and all below them.
std::vector<pid_t> with_descendants(std::vector<pid_t> processes);

/// What follows a label such as "PPid:" in a file of /proc; empty if either is missing.
std::string field_in(const std::filesystem::path& file, std::string_view label);

struct Usage {
  /// Including children that have been waited for.
  double cpu_seconds = 0;
  std::uint64_t resident_bytes = 0;
};
Usage usage_of(const std::vector<pid_t>& processes);

/// The longest that any of their threads has been ready to run without getting a CPU.
double longest_cpu_wait(const std::vector<pid_t>& processes);

/// Ends and reaps all descendants of this subreaper, except the `spared` children and theirs. Sends `signal`
/// first, and SIGKILL after `grace_seconds`.
void end_children(const std::set<pid_t>& spared, int signal, double grace_seconds);

} // namespace cmutate
