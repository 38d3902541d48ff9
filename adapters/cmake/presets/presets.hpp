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
  /// For a configure preset, its own name.
  std::string configure_preset;
  /// Never removes a variable: a null in the file keeps the inherited value.
  EnvironmentChanges environment;
  /// Digest of the unexpanded definition, including inherited fields. It is the same in any checkout and
  /// shell.
  std::string digest;

  /// Configure presets only.
  std::optional<Path> binary_dir;
  std::string generator;
  std::map<std::string, std::string> cache_variables;

  /// Build and test presets only.
  std::string configuration;
  /// Test presets only.
  TestPreset tests;
};

/// The usable presets: not hidden, not disabled by a condition, and not made for another tool. CMutate parses
/// them itself, because CMake applies a preset only to the folder that the preset names. Throws if a file is
/// broken.
std::vector<Preset> read_presets(const Path& source_root);

/// Null if there is none.
const Preset* find_preset(const std::vector<Preset>& presets, PresetKind kind, std::string_view name);

} // namespace cmutate::cmake
