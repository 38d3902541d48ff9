#pragma once

#include "adapters/cmake/copy/tree_copy.hpp"

#include <map>
#include <string>

namespace cmutate::cmake {

/// Empties a copy that was made with other tools, in another place or with other `options`.
void discard_if_outdated(const Placement& placement, const UserBuild& build, std::string_view options);

/// Copies the user's cache, with these further entries, and the compilers' descriptions. CMake then repeats
/// no check and makes the same choices.
void seed_build_folder(const PathMap& map, const UserBuild& build,
                       const std::map<std::string, std::string>& entries);

/// Configures the copy with the user's cache and these further entries.
void configure_copy(TreeCopy& copy, const UserBuild& build, std::map<std::string, std::string> entries = {});

/// The files in which hook.cmake lists the header-only libraries, and the targets of a default build.
Path header_libraries_file(const Path& root);
Path default_targets_file(const Path& root);
Path test_launchers_file(const Path& root);

} // namespace cmutate::cmake
