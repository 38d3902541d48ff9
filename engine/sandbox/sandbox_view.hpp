#pragma once

#include "engine/model/probes.hpp"
#include "engine/process/protocol.hpp"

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
  /// Whether commands may run where they cannot be confined.
  bool disposable_machine = false;
};

/// Which folders a sandbox lays a private overlay on.
enum class Overlays { none, tree, tree_and_tmp };

/// What the commands of a sandbox see, and may write. `scratch` is a folder of its own, in which "tmp" and
/// "home" are emptied after each use.
View view_of_sandbox(const SandboxSpec& spec, Overlays overlays, const Path& scratch);

/// The places outside the tree that ordinary tests write to.
std::vector<Path> usual_scratch_places();

} // namespace cmutate
