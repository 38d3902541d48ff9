#pragma once

#include "adapters/cmake/compile_commands.hpp"
#include "adapters/cmake/configured_project.hpp"
#include "adapters/cmake/copy_mounts.hpp"
#include "engine/ports/test_framework.hpp"

namespace cmutate::cmake {

/// Leaves an offer beside each object of a copy for which the user's would do. The launcher takes it only if
/// the project's files that went into it are still equal in the copy at that moment.
void offer_user_objects(const UserBuild& build, const ConfiguredProject& configured, const PathMap& map,
                        const CopyMounts& mounts, const std::vector<CompileCommand>& commands,
                        const TestFrameworks& frameworks);

} // namespace cmutate::cmake
