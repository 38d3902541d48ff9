#pragma once

#include "adapters/cmake/cache.hpp"
#include "adapters/cmake/cmake_project.hpp"
#include "adapters/cmake/presets/choice.hpp"

#include <map>
#include <string>

namespace cmutate::cmake {

enum class Generator { ninja, make };

/// The user's build folder, as its own files describe it. CMutate only reads them.
struct UserBuild {
  /// Throws if CMutate does not support this build.
  UserBuild(const BuildLocation& location, const std::string& wanted_configuration, ChosenPresets chosen = {},
            std::vector<std::string> commands = {});

  Path source_root;
  Path build_root;
  Cache cache;
  ChosenPresets presets;
  Path cmake;
  Generator generator = Generator::ninja;
  Path build_tool;
  bool multi_config = false;
  /// In a single-config build, what the cache says; the project may set another.
  std::string configuration;
  /// The files in which CMake describes the system and the compilers: their texts, keyed by path within the
  /// build folder.
  std::map<Path, std::string> platform_files;
  /// As in `BuildRequest`.
  std::vector<std::string> test_commands;

  bool in_source() const { return source_root == build_root; }
};

} // namespace cmutate::cmake
