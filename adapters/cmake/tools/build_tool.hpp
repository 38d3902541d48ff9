#pragma once

#include "adapters/cmake/copy/path_map.hpp"
#include "adapters/cmake/tools/compile_commands.hpp"
#include "adapters/cmake/user_build.hpp"
#include "engine/model/command.hpp"
#include "engine/model/project.hpp"

#include <map>
#include <set>

// Runs Ninja or Make in a copy, and reads what they record. Hides the differences between the two.
namespace cmutate::cmake {

/// Maps each built object to the files that its compiler read. These are strings because there may be
/// millions, and a `Path` takes several times the memory.
using Dependencies = std::map<Path, std::vector<std::string>>;

/// The output of `ninja -t <tool>` in a build folder.
std::string ninja_tool_output(const UserBuild& build, const Path& folder,
                              const std::vector<std::string>& tool);

/// A command that builds `targets` and keeps going after errors. Each target comes with its folder in the
/// build tree, or its short folder if it has one. With no targets it builds the default ones.
Command build_targets_command(const UserBuild& build, const Path& folder,
                              const std::map<std::string, Path>& targets, unsigned jobs);

/// The outputs of a copy's build rules, by their paths on disk.
std::set<Path> build_products(const UserBuild& build, const PathMap& map);

/// The dependencies of a copy's objects.
Dependencies read_dependencies(const UserBuild& build, const PathMap& map,
                               const std::vector<CompileCommand>& commands);

/// Parses the output of `ninja -t deps`. Leaves out an object that is newer than its record. Pass `copy` if
/// the listing comes from a copy.
Dependencies parse_ninja_dependencies(std::string_view listing, const Path& folder,
                                      const PathMap* copy = nullptr);

/// Reads the `.d` file beside an object, which Make keeps; nothing if there is none.
std::optional<std::vector<std::string>> read_depfile(const Path& object, const Path& directory);

/// Adds the inputs of each precompiled header to the objects that use it, because GCC does not list them.
void add_precompiled_dependencies(Dependencies& dependencies, const std::vector<CompileCommand>& commands,
                                  const PathMap* copy = nullptr);

/// Wraps a build command so that a marker file stays in the copy at `root` if the build is killed. Make would
/// take a half-written output for a finished one. Ninja checks its own log, and needs no marker.
Command marked_while_running(Command command, const UserBuild& build, const Path& root);

/// If a killed build left its marker, removes every output that the build wrote.
void undo_killed_build(const UserBuild& build, const PathMap& map);

/// Removes empty objects and programs, which a power loss can leave behind with either build tool.
void remove_empty_products(const UserBuild& build, const PathMap& map, const Project& project);

} // namespace cmutate::cmake
