#pragma once

#include "adapters/cmake/path_map.hpp"
#include "adapters/cmake/preset_choice.hpp"

// Carrying the chosen presets over to a copy and to the project's description.
namespace cmutate::cmake {

/// `own`, and the preset's other variables with their paths leading into the copy.
EnvironmentChanges with_preset_environment(EnvironmentChanges own, const EnvironmentChanges& preset,
                                           const PathMap& map);

/// With its paths leading into the copy.
TestPreset test_preset_in_copy(TestPreset preset, const PathMap& map);

/// Gives each compiler the environment of builds, and each compilation the include folders that this names.
Project with_presets(Project project, const ChosenPresets& presets);

} // namespace cmutate::cmake
