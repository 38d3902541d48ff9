#pragma once

#include "adapters/cmake/copy/mounts.hpp"
#include "adapters/cmake/project/configured_project.hpp"
#include "adapters/cmake/tools/compile_commands.hpp"
#include "engine/ports/test_framework.hpp"
#include "engine/support/files.hpp"

#include <string_view>

// Reuses the objects of the user's build, so that a shadow build need not compile unmutated files.
namespace cmutate::cmake {

/// Writes a `launcher::ReusableObject` beside each object of the copy that the user's object can replace. The
/// launcher accepts it only if the object's inputs are still unchanged in the copy.
void offer_user_objects(const UserBuild& build, const ConfiguredProject& configured, const PathMap& map,
                        const CopyMounts& mounts, const std::vector<CompileCommand>& commands,
                        const TestFrameworks& frameworks);

/// Whether code in this file may locate other files by its own path, as through `__FILE__`. A reused object
/// contains the user's path, so such a test would work in the user's tree. A path that comes with a line
/// number, or that only a test framework uses, is assumed to be for messages.
bool may_use_own_path(const Path& file, std::string_view text, const TestFrameworks& frameworks);

} // namespace cmutate::cmake
