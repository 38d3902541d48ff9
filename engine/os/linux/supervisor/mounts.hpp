#pragma once

#include "engine/support/descriptor.hpp"
#include "engine/support/paths.hpp"

#include <vector>

// The steps that a `MountedView` is made of.
namespace cmutate {

/// Gives this process mounts of its own, in a user namespace if it may not otherwise. Tells whether it took
/// one.
bool enter_mount_namespace();

Descriptor open_place(const Path& path);
/// A path to an open place that no later mount hides, and that has no comma or colon to escape.
Path path_of(const Descriptor& place);

std::vector<Path> mount_points();

void bind_mount(const Path& source, const Path& target, bool with_submounts = false);
/// Changes one mount, and tells whether it could.
bool set_read_only(const Path& mount_point, bool read_only);
/// Keeps the changes in `layer`/upper.
void mount_overlay(const Path& lower, const Path& layer, const Path& target, bool in_user_namespace);

} // namespace cmutate
