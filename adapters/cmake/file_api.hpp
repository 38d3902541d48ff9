#pragma once

#include "adapters/cmake/path_map.hpp"
#include "adapters/cmake/user_build.hpp"
#include "engine/model/project.hpp"

#include <map>
#include <string>

namespace cmutate::cmake {

/// What CMake's File API says of a copy, in the user's paths.
struct CodeModel {
  /// Lacks the compilations, the subjects, and what header-only libraries give to their users.
  Project project;
  std::map<Language, Compiler> compilers;
  /// By target and source, for C and C++.
  std::map<std::pair<std::string, Path>, Language> languages;
  /// Each target's folder in the build tree.
  std::map<std::string, Path> target_folders;
  /// All that configuring reads, but for CMake's own modules and what it wrote itself.
  std::set<Path> inputs;
  bool has_external_projects = false;
};

bool is_cmake_code(const Path& file);

/// CMake answers only a query that was there before it started.
void request_code_model(const Path& build_folder);

/// Throws if the project uses a compiler or a feature that CMutate does not support.
CodeModel read_code_model(const UserBuild& build, const PathMap& map);

} // namespace cmutate::cmake
