#pragma once

#include "engine/os/linux/probe_memory.hpp"
#include "engine/os/linux/supervisor.hpp"
#include "engine/sandbox/known_accesses.hpp"
#include "engine/sandbox/sandbox_view.hpp"

#include <map>
#include <memory>

namespace cmutate {

struct RunOptions {
  Limits limits;
  bool keep_descendants = false;
  /// Let a change outside the sandbox go to a throwaway copy, rather than deny it. Not for a fork.
  bool with_stand_ins = false;
  /// Fill `ProcessResult::inputs`, which slows every call on a file. A fork always does.
  bool records_inputs = true;
  /// From `Sandbox::server_for`; 0 for a new process.
  int server = 0;
  /// Variables for this run only. A fork server is started without them.
  EnvironmentChanges variables;
  /// Paths in the writable folders to remove afterwards, if the command made them.
  std::vector<Path> transient_files;
};

/// Where one worker runs untrusted programs, with a supervisor and a probe memory. While there is no edit and
/// no mutant is on, commands may reach any address. Mutants may later reach the same ones.
class Sandbox {
public:
  Sandbox(const SandboxSpec& spec, unsigned worker, Overlays overlays,
          std::shared_ptr<KnownAccesses> known_accesses = std::make_shared<KnownAccesses>());

  /// From now on, commands get only what mutants do, even with no edit and no mutant on.
  void confine_like_a_mutant() { is_always_strict_ = true; }

  ProcessResult run(const Command& command, const RunOptions& options);
  /// On the user's terminal, with no limit but confinement.
  ProcessResult run_interactively(const Command& command, const EnvironmentChanges& variables);

  /// A fork server for the command's program, folder and environment; 0 if the program cannot serve. Starting
  /// one runs its static initialisers under the probe memory's current settings.
  int server_for(const Command& command, const Limits& limits);
  void stop_server_for(const Command& command);

  /// Edits a file of the tree, until the next reset.
  void write(const Path& file, std::string_view text);
  bool has(const Path& file) const { return fs::exists(supervisor_.in_view(file)); }
  /// Discards edits and what commands wrote. Returns true if there was anything.
  bool reset();

  ProbeMemory& probe_memory() { return probe_memory_; }
  /// Emptied by a reset, and the same folder for CMutate as for the commands.
  Path temporary_folder() const { return scratch_.path() / "tmp"; }
  const std::vector<Path>& overlaid_folders() const { return supervisor_.overlaid(); }
  pid_t supervisor_pid() const { return supervisor_.pid(); }

  /// The commands that one server can run have the same key.
  static std::string server_key(const Command& command);

private:
  Launch launch_for(const Command& command, const EnvironmentChanges& variables) const;
  ProcessResult run_launch(Launch launch);

  struct Server {
    int id = 0;
    std::uint64_t last_use = 0;
  };

  std::shared_ptr<KnownAccesses> known_accesses_;
  bool is_edited_ = false;
  bool is_always_strict_ = false;
  /// Variables that every command gets, unless it sets them itself.
  EnvironmentChanges variables_;
  TemporaryFolder scratch_;
  ProbeMemory probe_memory_;
  Supervisor supervisor_;
  std::map<std::string, Server> servers_;
  std::uint64_t uses_ = 0;
};

} // namespace cmutate
