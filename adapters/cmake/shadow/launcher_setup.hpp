#pragma once

#include "engine/ports/shadow_build.hpp"

#include <map>
#include <string>

// Sets up the launcher for a shadow build, in that build's control folder.
namespace cmutate::cmake {

/// Links the launcher into the control folder, so that the build's commands do not change when CMutate is
/// moved. Also resets the count of objects.
void install_launcher(const Path& control, const Path& program);

void write_launcher_settings(const Path& control, const ShadowOptions& options, const Project& project);

/// The cache entries from which the hook takes the launcher's commands.
std::map<std::string, std::string> launcher_cache_entries(const Path& control);

/// A text that is equal only for options that give the same build.
std::string describe_options(const ShadowOptions& options);

} // namespace cmutate::cmake
