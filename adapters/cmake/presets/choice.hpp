#pragma once

#include "adapters/cmake/cmake_project.hpp"
#include "adapters/cmake/copy/path_map.hpp"
#include "adapters/cmake/presets/presets.hpp"

// Chooses the presets that go with a request and a build folder, and applies them to a copy.
namespace cmutate::cmake {

/// The preset name that means "use no preset".
inline constexpr std::string_view no_preset = "none";

/// The effect of the chosen presets on configuring, building and testing. The default value has no effect.
struct ChosenPresets {
  EnvironmentChanges configure_environment;
  EnvironmentChanges build_environment;
  TestPreset tests;
  /// What a multi-config build is to use unless the user names a configuration.
  std::string configuration;
  /// The presets' names and a digest of their definitions; empty if there are none.
  std::string identity;
};

/// The project's usable presets, or none if the request says to do without.
std::vector<Preset> presets_for(const BuildRequest& request, const Path& source_root);

/// The configure preset that the request names, directly or through a build or test preset. Null if it names
/// none. Throws if there is no such preset.
const Preset* requested_preset(const std::vector<Preset>& presets, const BuildRequest& request);

/// Records which preset has just configured the folder, since CMake does not.
void note_configured_by(const Preset& preset, const Path& folder);
/// Whether `note_configured_by` recorded this preset, and neither the preset nor the cache has changed since.
bool is_configured_by(const Preset& preset, const Path& folder);

/// The configure presets that best match a configured folder. All are equally likely.
std::vector<const Preset*> likely_presets(const std::vector<Preset>& presets, const BuildLocation& location);

/// Chooses the presets and reports them to the observer. If several fit and differ, warns and uses none of
/// them.
ChosenPresets choose_presets(const BuildRequest& request, const BuildLocation& location, Observer& observer);

/// Adds the preset's variables to `own`, with their paths mapped into the copy. `own` wins a conflict.
EnvironmentChanges with_preset_environment(EnvironmentChanges own, const EnvironmentChanges& preset,
                                           const PathMap& map);

/// The test preset with its paths mapped into the copy.
TestPreset test_preset_in_copy(TestPreset preset, const PathMap& map);

/// Gives each compiler the build preset's environment, and each compilation the include folders set there.
Project with_presets(Project project, const ChosenPresets& presets);

} // namespace cmutate::cmake
