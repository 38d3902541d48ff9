#pragma once

#include "adapters/cmake/copy/tree_copy.hpp"
#include "adapters/cmake/project/configured_project.hpp"

#include <memory>

namespace cmutate::cmake {

/// Implements `ShadowBuild::file_digests`: the digests of a copy's sources and generated files.
std::map<Path, std::string> digests_in_copy(const TreeCopy& copy, const ConfiguredProject& configured);

/// Creates or updates the shadow build at `home` in the work folder. Texts from an earlier run's
/// `set_sources` stay until the next call, unless the project has to be configured again.
std::unique_ptr<ShadowBuild> open_shadow_build(std::shared_ptr<const UserBuild> build,
                                               std::shared_ptr<const ConfiguredProject> configured,
                                               const Path& home, const ShadowOptions& options,
                                               Observer& observer);

/// Opens the shadow build at `home` as another process left it.
std::unique_ptr<ShadowBuild> attach_shadow_build(std::shared_ptr<const UserBuild> build,
                                                 std::shared_ptr<const ConfiguredProject> configured,
                                                 const Path& home);

} // namespace cmutate::cmake
