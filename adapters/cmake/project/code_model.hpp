#pragma once

#include "adapters/cmake/copy/path_map.hpp"
#include "adapters/cmake/tools/compile_commands.hpp"
#include "adapters/cmake/user_build.hpp"
#include "engine/model/project.hpp"

#include <map>
#include <string>

// Builds the engine's `Project` from CMake's File API and the other files that configuring writes.
namespace cmutate::cmake {

/// What CMake's File API says of a copy, in the user's paths.
struct CodeModel {
  /// Without the compilations, the subjects, and the usage requirements of header-only libraries.
  Project project;
  std::map<Language, Compiler> compilers;
  /// The language of each C or C++ source, keyed by target and source.
  std::map<std::pair<std::string, Path>, Language> languages;
  /// Each target's folder in the build tree.
  std::map<std::string, Path> target_folders;
  /// The files that configuring reads, except CMake's own modules and generated files.
  std::set<Path> inputs;
  bool has_external_projects = false;
};

/// Writes the File API query. Call it before configuring.
void request_code_model(const Path& build_folder);

/// Throws if the project uses a compiler or a feature that CMutate does not support.
CodeModel read_code_model(const UserBuild& build, const PathMap& map);

/// Builds the project from the code model and the compile commands of a configured copy.
Project assemble_project(const CodeModel& model, const std::vector<CompileCommand>& commands,
                         const PathMap& map);

} // namespace cmutate::cmake
