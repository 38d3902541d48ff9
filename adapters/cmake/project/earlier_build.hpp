#pragma once

#include "adapters/cmake/copy/plan.hpp"
#include "engine/model/changed_files.hpp"

namespace cmutate::cmake {

/// Copies the project to `root` and undoes the changes there. The copy gets the user's cache and presets, and
/// keeps the files that git ignores, since tests may need them.
UserBuild make_earlier_build(const UserBuild& build, const CopyPlan& plan, const ChangedFiles& changes,
                             const Path& root);

} // namespace cmutate::cmake
