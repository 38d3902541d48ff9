#pragma once

#include "engine/os/linux/protocol.hpp"
#include "engine/support/descriptor.hpp"

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <sys/types.h>

// Watches a running child: its output, its limits and its end.
namespace cmutate {

/// A pipe for a child's output, of which the beginning and the end are kept.
class Capture {
public:
  explicit Capture(std::uint64_t most_bytes, std::string start = {});

  /// The child's end of the pipe. The pipe ends when no process holds this any more.
  Descriptor take_write_end() { return std::move(write_end_); }
  /// -1 once the pipe has ended.
  int read_end() const { return read_end_.get(); }

  /// Reads the available output, up to a pipe's capacity, and returns its size.
  std::size_t drain();

  bool truncated() const { return dropped_ > 0 || text_.size() > most_bytes_; }
  std::string take_text();

private:
  void drop_middle();

  Descriptor read_end_;
  Descriptor write_end_;
  std::uint64_t most_bytes_;
  std::uint64_t dropped_ = 0;
  std::string text_;
};

/// Thrown when CMutate has gone, or wants all children ended with this signal.
struct Shutdown {
  int signal;
};

/// Blocks the signals that a supervisor reads from a descriptor, and returns that descriptor.
Descriptor open_signals();

/// Reads the pending signals. Throws `Shutdown` for any that is neither SIGCHLD nor `ignored`.
void take_signals(int signals, int ignored = 0);

/// Follows one child until it has ended and closed its output, or until it exceeds a limit.
struct Watch {
  /// 0 once it has ended, since its pid may then be another process's.
  pid_t child = 0;
  /// The socket on which the child's fork server reports; -1 for a child of this process.
  int server_socket = -1;
  /// Whether this waits for a new server to report ready on that socket, rather than for a fork to end.
  bool starting = false;
  int signals = -1;
  /// Children of this process that have no part in the run.
  std::set<pid_t> bystanders;
  std::vector<Capture*> captures;
  /// True as long as no timer or other process can wake the run. If empty, no deadlock is looked for.
  std::function<bool()> can_only_wake_itself;

  /// Leaves the output in the captures. A server that reports ready counts as having exited with 0, and a
  /// fork whose server dies as not started.
  ProcessResult follow(const Launch& launch);

private:
  std::vector<pid_t> processes() const;
  void await_events(bool interactive, bool ended, std::chrono::microseconds most);
  bool read_ending(ProcessResult& result) const;
  bool read_ending_from_server(ProcessResult& result) const;
  std::optional<Ending> exceeded_limit(const Limits& limits, ProcessResult& result) const;
  void signal_all(int signal) const;
};

} // namespace cmutate
