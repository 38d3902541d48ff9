#pragma once

#include "adapters/cmake/path_map.hpp"

#include <string>
#include <vector>

namespace cmutate::cmake {

/// An entry of compile_commands.json, with absolute paths.
struct CompileCommand {
  Path directory;
  Path source;
  Path object;
  std::string target;
  std::vector<std::string> arguments;

  bool precompiles_header() const { return object.extension() == ".gch" || object.extension() == ".pch"; }
  /// The precompiled header that it makes or uses; else empty.
  Path precompiled_header() const;
};

/// In a multi-config build, give the configuration to get only its commands; else none. What only serves the
/// search for C++20 modules is left out of the arguments.
std::vector<CompileCommand> read_compile_commands(const Path& build_root, const std::string& configuration);

/// Those of a copy, with folders, sources and objects where they are stored. The arguments stay as they are.
std::vector<CompileCommand> read_compile_commands(const PathMap& map, const Path& build_root,
                                                  const std::string& configuration);

/// Whether CMake wrote this file to include others: a unity file, or the list of headers to precompile.
bool is_include_list(const Path& file);

} // namespace cmutate::cmake
