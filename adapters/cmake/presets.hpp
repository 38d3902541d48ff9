#pragma once

#include "engine/model/preset.hpp"
#include "engine/support/error.hpp"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace cmutate::cmake {

enum class PresetKind { configure, build, test };

/// A preset as CMake would use it here and now: inherited and expanded.
struct Preset {
  PresetKind kind = PresetKind::configure;
  std::string name;
  /// A configure preset's is its own name.
  std::string configure_preset;
  /// It only sets variables: a null in the file leaves the inherited one alone.
  EnvironmentChanges environment;
  /// Of how it is written, with all that it inherits. It is the same in any checkout and any shell.
  std::string digest;

  /// Of a configure preset.
  std::optional<Path> binary_dir;
  std::string generator;
  std::map<std::string, std::string> cache_variables;

  /// Of a build or test preset.
  std::string configuration;
  /// Of a test preset.
  TestPreset tests;
};

/// Those that can be used: not hidden, disabled by a condition, or made for another tool. CMutate reads them
/// itself, since CMake applies a preset only to the folder that it names. Throws if a file is broken.
std::vector<Preset> read_presets(const Path& source_root);

/// Null if there is none.
const Preset* find_preset(const std::vector<Preset>& presets, PresetKind kind, std::string_view name);

} // namespace cmutate::cmake
