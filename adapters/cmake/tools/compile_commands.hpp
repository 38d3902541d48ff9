#pragma once

#include "adapters/cmake/copy/path_map.hpp"

#include <map>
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
  /// The precompiled header that the command makes or uses; empty if there is none.
  Path precompiled_header() const;
};

/// Reads compile_commands.json. Pass a `configuration` only for a multi-config build, to get just its
/// commands. Drops the arguments for C++20 module scanning.
std::vector<CompileCommand> read_compile_commands(const Path& build_root, const std::string& configuration);

/// The commands of a copy. Folders, sources and objects are mapped to their paths on disk; the arguments are
/// not.
std::vector<CompileCommand> read_compile_commands(const PathMap& map, const Path& build_root,
                                                  const std::string& configuration);

/// The words, with each `@file` that the copy has replaced by the words in that file.
std::vector<std::string> with_response_files(const std::vector<std::string>& words, const Path& directory,
                                             const PathMap& map);

/// The words in the response files that are not CMake's, in the user's paths.
std::string own_response_flags(const std::vector<CompileCommand>& commands, const PathMap& map);

/// Under `CMAKE_INTERMEDIATE_DIR_STRATEGY=SHORT`, each target's folder, `.o/<hash>`. Otherwise empty.
std::map<std::string, Path> read_short_folders(const Path& build_root);

/// Whether CMake wrote this file to include others: a unity file, or the list of headers to precompile.
bool is_include_list(const Path& file);

} // namespace cmutate::cmake
