#pragma once

#include "adapters/cmake/configured_project.hpp"

#include <memory>

namespace cmutate::cmake {

/// Makes the copy whose entry in the work folder is `home`, or brings it up to date. Texts that an earlier
/// run gave to `set_sources` stay until it is called again, unless the project has to be configured anew.
std::unique_ptr<ShadowBuild> open_shadow_build(std::shared_ptr<const UserBuild> build,
                                               std::shared_ptr<const ConfiguredProject> configured,
                                               const Path& home, const ShadowOptions& options,
                                               Observer& observer);

/// That copy as another process has left it.
std::unique_ptr<ShadowBuild> attach_shadow_build(std::shared_ptr<const UserBuild> build,
                                                 std::shared_ptr<const ConfiguredProject> configured,
                                                 const Path& home);

} // namespace cmutate::cmake
