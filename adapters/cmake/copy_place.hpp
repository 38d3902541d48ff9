#pragma once

#include "adapters/cmake/copy_plan.hpp"

// Chooses where a copy lies. `home` is its entry in the work folder: the copy itself, or a link to it.
namespace cmutate::cmake {

/// Mounted, at its home. Throws if the project needs that and this machine allows no mounts.
Placement mounted_placement(const Path& home, const CopyPlan& plan);

/// For a copy that is built. It is mounted where that can be done. Else it gets a private folder with a short
/// path, unless other machines must see it.
Placement place_copy(const Path& home, const CopyPlan& plan, bool for_other_machines);

/// What `place_copy` last chose.
Placement last_placement(const Path& home);

/// Removes all that the copy holds. The folder stays, so that no other user can take its name.
void empty_copy(const Path& root);

/// Removes the folder with a short path that `home` leads to, if it does, and the link.
void remove_short_folder(const Path& home);

} // namespace cmutate::cmake
