#pragma once

#include "engine/model/project.hpp"

namespace cmutate {

/// The library that is linked into the user's programs, as a shared library or as an object file.
struct RuntimeLibrary {
  explicit RuntimeLibrary(const Path& work_folder);

  /// Compiles the library with the project's own compiler, so that it fits the project's architecture and
  /// libc. Files that are up to date keep their time stamps.
  void build(const Project& project) const;

  Path folder;
  Path shared;
  Path object;
};

} // namespace cmutate
