#pragma once

#include "adapters/cmake/path_map.hpp"
#include "adapters/cmake/user_build.hpp"
#include "engine/model/command.hpp"
#include "engine/model/project.hpp"

// Make takes a file that a killed build left half-written for a finished one. Ninja does not: it goes by its
// own log.
namespace cmutate::cmake {

/// The build command of the copy at `root`, made to leave a mark there unless it gets to its end.
Command marked_while_running(Command command, const UserBuild& build, const Path& root);

/// If there is such a mark, removes all that the copy's build has made since it began.
void undo_broken_build(const UserBuild& build, const PathMap& map);

/// Removes the empty objects and programs that a machine which lost power may have left, under either tool.
void remove_empty_products(const UserBuild& build, const PathMap& map, const Project& project);

} // namespace cmutate::cmake
