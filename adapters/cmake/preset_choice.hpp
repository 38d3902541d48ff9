#pragma once

#include "adapters/cmake/cmake_project.hpp"
#include "adapters/cmake/presets.hpp"

// Which presets go with a request and a build folder.
namespace cmutate::cmake {

/// As the name of a preset, it stands for none.
inline constexpr std::string_view no_preset = "none";

/// What the presets of a build folder make of each step. As it stands there are none.
struct ChosenPresets {
  EnvironmentChanges configure_environment;
  EnvironmentChanges build_environment;
  TestPreset tests;
  /// What a multi-config build is to use unless the user names a configuration.
  std::string configuration;
  /// Their names and a digest of how they are written; empty if there are none.
  std::string identity;
};

/// The project's usable presets, or none if the request says to do without.
std::vector<Preset> presets_for(const BuildRequest& request, const Path& source_root);

/// The configure preset that the request names, itself or through a build or test preset. Null if it names
/// none; throws if there is no such preset.
const Preset* requested_preset(const std::vector<Preset>& presets, const BuildRequest& request);

/// Records which preset has just configured the folder, since CMake does not.
void note_configured_by(const Preset& preset, const Path& folder);
/// Whether that record is of this preset, and neither it nor the cache has changed since.
bool is_configured_by(const Preset& preset, const Path& folder);

/// The configure presets that may have made this configured folder. Any but the first is as likely.
std::vector<const Preset*> likely_presets(const std::vector<Preset>& presets, const BuildLocation& location);

/// Tells the observer which it uses. Where several fit and differ, it warns and takes none of them.
ChosenPresets choose_presets(const BuildRequest& request, const BuildLocation& location, Observer& observer);

} // namespace cmutate::cmake
