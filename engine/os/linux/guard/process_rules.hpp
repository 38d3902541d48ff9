#pragma once

#include "engine/os/linux/guard/call.hpp"

#include <set>

namespace cmutate {

/// The processes of a run: all descendants of the supervisor, except the fork servers themselves.
struct RunProcesses {
  std::set<pid_t> servers;

  /// Also accepts a thread id.
  bool contains(pid_t process) const;
  bool contains_group(pid_t group) const;
  std::vector<pid_t> all() const;
};

/// Lets a call signal, trace or limit only processes of the run.
Answer check_process_call(const Call& call, const RunProcesses& run);

} // namespace cmutate
