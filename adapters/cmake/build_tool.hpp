#pragma once

#include "adapters/cmake/compile_commands.hpp"
#include "adapters/cmake/path_map.hpp"
#include "adapters/cmake/user_build.hpp"

#include <map>
#include <set>

// What differs between Ninja and Make.
namespace cmutate::cmake {

/// For each object that has been built, the files that its compiler read. There may be millions, and a `Path`
/// takes several times the memory of its text.
using Dependencies = std::map<Path, std::vector<std::string>>;

/// The build tool in a copy's build folder, without a goal yet.
Command build_tool_command(const UserBuild& build, const Path& folder);

/// Builds these targets, each given with its folder in the build tree, and goes on past errors. Without any
/// it builds the default ones.
Command build_targets_command(const UserBuild& build, const Path& folder,
                              const std::map<std::string, Path>& targets, unsigned jobs);

/// All files that the rules of a copy write, where they are stored.
std::set<Path> build_products(const UserBuild& build, const PathMap& map);

/// Of a copy's objects.
Dependencies read_dependencies(const UserBuild& build, const PathMap& map,
                               const std::vector<CompileCommand>& commands);

/// Reads the output of `ninja -t deps`. An object that is newer than its record is left out. For a copy, give
/// its map.
Dependencies parse_ninja_dependencies(std::string_view listing, const Path& folder,
                                      const PathMap* copy = nullptr);

/// Reads the `.d` file beside an object, which Make keeps; nothing if there is none.
std::optional<std::vector<std::string>> read_depfile(const Path& object, const Path& directory);

/// A file that uses a precompiled header depends on all that went into it, though GCC does not say so.
void add_precompiled_dependencies(Dependencies& dependencies, const std::vector<CompileCommand>& commands,
                                  const PathMap* copy = nullptr);

} // namespace cmutate::cmake
