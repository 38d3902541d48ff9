#pragma once

#include "engine/os/linux/protocol.hpp"
#include "engine/os/linux/supervisor/capture.hpp"

#include <chrono>
#include <optional>
#include <set>
#include <sys/types.h>

namespace cmutate {

/// CMutate has gone, or wants everything ended with this signal.
struct Dismissed {
  int signal;
};

/// Blocks the signals that a supervisor reads from a descriptor, and returns that descriptor.
Descriptor open_signals();

/// Reads the pending signals. Throws `Dismissed` for any that is neither SIGCHLD nor `ignored`.
void take_signals(int signals, int ignored = 0);

/// Follows one child until it has ended and its output has too, or until it outgrows a limit.
struct Watch {
  /// 0 once it has ended, since its pid may then be another process's.
  pid_t child = 0;
  /// The socket on which the child's fork server reports; -1 for a child of this process.
  int server_socket = -1;
  /// Whether the wait is for a new server's greeting on that socket, rather than for a fork's end.
  bool starting = false;
  int signals = -1;
  /// Children of this process that have no part in the run.
  std::set<pid_t> bystanders;
  std::vector<Capture*> captures;

  /// Leaves the output in the captures. A server that greets counts as having exited with 0, and a fork whose
  /// server dies as not started.
  ProcessResult follow(const Launch& launch);

private:
  std::vector<pid_t> processes() const;
  void await_events(bool interactive, bool ended, std::chrono::microseconds most);
  bool read_ending(ProcessResult& result) const;
  bool read_ending_from_server(ProcessResult& result) const;
  std::optional<Ending> outgrown_limit(const Limits& limits, ProcessResult& result) const;
  void signal_all(int signal) const;
};

} // namespace cmutate
