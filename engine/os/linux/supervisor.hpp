#pragma once

#include "engine/os/linux/protocol.hpp"
#include "engine/support/descriptor.hpp"
#include "engine/support/error.hpp"

#include <optional>
#include <sys/types.h>

namespace cmutate {

/// The supervisor was killed. All that it had started is ended, and a new one can take its place.
struct SupervisorLost : Error {
  SupervisorLost() : Error("a worker process was killed from outside") {}
};

struct SupervisorOptions {
  /// Stay in the terminal's process group, for interactive children.
  bool foreground = false;
};

/// A small process that starts, watches, limits and reaps children, one at a time. Every child of CMutate has
/// one. It ends them all when this object goes or CMutate dies, even by SIGKILL.
class Supervisor {
public:
  explicit Supervisor(const View& view = {}, const SupervisorOptions& options = {});
  ~Supervisor();
  Supervisor(const Supervisor&) = delete;
  Supervisor& operator=(const Supervisor&) = delete;

  /// A run whose fork server died is `not_started`.
  ProcessResult run(Launch launch);

  /// Starts a fork server: runs the program up to `main` and holds it there. Nothing if a fork would behave
  /// differently from a new process.
  std::optional<int> start_server(Launch launch);
  void stop_server(int server);

  /// Gives a file this text, as the children see it. Throws unless it lies in one of their own folders.
  void edit(const Path& file, std::string_view text);

  /// Ends the processes that earlier runs left, and discards their files in overlaid and emptied folders.
  /// Returns whether there were any such files.
  bool reset();

  /// A path by which this process reaches a file as the children see it.
  Path in_view(const Path& file) const;
  pid_t pid() const { return pid_; }
  /// The folders of the view that did get an overlay.
  const std::vector<Path>& overlaid() const { return overlaid_; }

private:
  SupervisorReply ask(const SupervisorRequest& request);
  void stop();

  Descriptor socket_;
  pid_t pid_ = 0;
  std::vector<Path> folders_;
  std::vector<Path> overlaid_;
  /// Those of recent runs, for later runs to share.
  RunInputs known_inputs_;
};

/// This process's environment with these changes, and without the variables that no child should inherit.
std::vector<std::string> child_environment(const EnvironmentChanges& changes);

/// The CPU time of this process and all its descendants, dead or alive.
double total_cpu_seconds();

} // namespace cmutate
