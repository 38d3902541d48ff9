#pragma once

#include "engine/process/supervisor.hpp"
#include "engine/sandbox/switchboard.hpp"

#include <map>
#include <memory>

namespace cmutate {

struct SandboxSpec {
  /// The shadow build's root: all of the project that a command may change.
  Path tree;
  Path work_folder;
  std::vector<BindMount> mounts;
  /// Further folders that commands may write to. What they write there is real, and stays.
  std::vector<Path> writable;
  ProbeCounts probes;
  /// Whether commands may use the terminal.
  bool foreground = false;
};

/// Which folders a sandbox lays a private overlay on.
enum class Overlays { none, tree, tree_and_tmp };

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
  void reset() { supervisor_.reset(); }

  Switchboard& board() { return board_; }
  /// Emptied by a reset, and the same folder for CMutate as for the commands.
  Path temporary_folder() const { return scratch_.path() / "tmp"; }
  pid_t supervisor_pid() const { return supervisor_.pid(); }

  /// The commands that one server can run have the same key.
  static std::string server_key(const Command& command);

private:
  View view_for(const SandboxSpec& spec, Overlays overlays) const;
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

/// The places outside the tree that ordinary tests write to.
std::vector<Path> usual_scratch_places();

} // namespace cmutate
