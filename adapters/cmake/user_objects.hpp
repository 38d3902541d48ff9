#pragma once

#include "adapters/cmake/build_tool.hpp"
#include "adapters/cmake/configured_project.hpp"

namespace cmutate::cmake {

/// The user's objects that were last built by the command that would build them today, with the files that
/// they read. It runs nothing in the user's build folder. The commands are those of the copy that `map` leads
/// to.
Dependencies objects_with_current_commands(const UserBuild& build, const ConfiguredProject& configured,
                                           const PathMap& map, const std::vector<CompileCommand>& commands);

} // namespace cmutate::cmake
