#pragma once

#include "engine/model/project.hpp"

namespace cmutate {

enum class RuntimeKind {
  /// For Linux: a shared library, and an object file for static programs.
  hosted,
  /// For Arm without an operating system: a source, which the launcher compiles for each program.
  bare_metal,
  /// The project is built for a machine that no runtime fits, and so can have no probes.
  none
};

/// Asks the project's compiler.
RuntimeKind runtime_kind(const Project& project);

/// The code that is linked into the user's programs. A path is empty if this kind has no such file.
struct RuntimeLibrary {
  explicit RuntimeLibrary(const Path& work_folder, RuntimeKind wanted = RuntimeKind::hosted);

  /// Compiles the library with the project's own compiler, so that it fits the project's architecture and
  /// libc. Files that are up to date keep their time stamps.
  void build(const Project& project) const;

  RuntimeKind kind;
  Path folder;
  Path shared;
  Path object;
};

} // namespace cmutate
