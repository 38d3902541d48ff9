#pragma once

#include "engine/process/supervisor.hpp"
#include "engine/sandbox/sandbox_view.hpp"
#include "engine/sandbox/switchboard.hpp"

#include <map>
#include <memory>

namespace cmutate {

struct RunStyle {
  Limits limits;
  /// Whether writing outside the tree and the usual scratch places is barred.
  bool confined = true;
  bool keep_descendants = false;
  /// From `Sandbox::server_for`; 0 for a new process.
  int server = 0;
  /// Variables that are the run's own, and so no part of what a fork server is started with.
  EnvironmentChanges variables;
};

/// One worker's place to run untrusted programs, with a supervisor, a private TMPDIR and HOME, and a
/// switchboard.
class Sandbox {
public:
  Sandbox(const SandboxSpec& spec, unsigned slot, Overlays overlays);

  ProcessResult run(const Command& command, const RunStyle& style);
  /// On the user's terminal, with no limit but confinement.
  ProcessResult run_interactively(const Command& command, const EnvironmentChanges& variables);

  /// A fork server for the command's program, folder and environment; 0 if the program cannot serve. Starting
  /// one runs its static initialisers under the switchboard as it stands.
  int server_for(const Command& command, const Limits& limits);
  void stop_server_for(const Command& command);

  /// Edits a file of the tree, until the next reset.
  void write(const Path& file, std::string_view text) const;
  bool has(const Path& file) const { return fs::exists(supervisor_.in_view(file)); }
  /// Tells whether there were files to discard.
  bool reset() { return supervisor_.reset(); }

  Switchboard& board() { return board_; }
  /// Emptied by a reset, and the same folder for CMutate as for the commands.
  Path temporary_folder() const { return scratch_.path() / "tmp"; }
  pid_t supervisor_pid() const { return supervisor_.pid(); }

  /// The commands that one server can run have the same key.
  static std::string server_key(const Command& command);

private:
  Launch launch_for(const Command& command, const EnvironmentChanges& variables) const;

  struct Server {
    int id = 0;
    std::uint64_t last_use = 0;
  };

  unsigned slot_;
  TemporaryFolder scratch_;
  Switchboard board_;
  Supervisor supervisor_;
  std::map<std::string, Server> servers_;
  std::uint64_t uses_ = 0;
};

} // namespace cmutate
