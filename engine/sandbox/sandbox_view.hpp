#pragma once

#include "engine/model/probes.hpp"
#include "engine/os/linux/protocol.hpp"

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

/// Where a sandbox has private overlays: nowhere, on the home and temporary folders, or on the tree as well.
enum class Overlays { none, around_tree, yes };

/// What the commands of a sandbox see, and may write. `scratch_folder` belongs to the sandbox, and its
/// subfolder "tmp" is emptied after each use.
View view_of_sandbox(const SandboxSpec& spec, Overlays overlays, const Path& scratch_folder);

/// The folders in which any program may make files.
std::vector<Path> temporary_folders();

} // namespace cmutate
