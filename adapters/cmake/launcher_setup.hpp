#pragma once

#include "engine/ports/shadow_build.hpp"

#include <map>
#include <string>

// Puts the launcher to work in a shadow build, through that build's control folder.
namespace cmutate::cmake {

/// Links the launcher there, so that the build's commands stay the same wherever CMutate is moved. It also
/// starts the count of objects anew.
void install_launcher(const Path& control, const Path& program);

void write_launcher_settings(const Path& control, const ShadowOptions& options, const Project& project);

/// The cache entries from which the hook takes the launcher's commands.
std::map<std::string, std::string> launcher_cache_entries(const Path& control);

/// Equal only for options that build alike.
std::string describe_options(const ShadowOptions& options);

} // namespace cmutate::cmake
