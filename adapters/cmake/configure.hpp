#pragma once

#include "adapters/cmake/tree_copy.hpp"

#include <map>
#include <string>

namespace cmutate::cmake {

/// For configuring and building a copy: apart from the user's build, even when that is what started CMutate.
EnvironmentChanges copy_environment(const PathMap& map);

/// Empties a copy that was made with other tools, in another place or for another `purpose`.
void discard_if_outdated(const Placement& placement, const UserBuild& build, std::string_view purpose);

/// Configures the copy with the user's cache and these further entries.
void configure_copy(TreeCopy& copy, const UserBuild& build, std::map<std::string, std::string> entries = {});

/// Where the last configuring listed the header-only libraries, and the targets that a plain build makes.
Path header_libraries_file(const Path& root);
Path default_targets_file(const Path& root);

} // namespace cmutate::cmake
