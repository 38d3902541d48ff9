#pragma once

#include "adapters/cmake/copy_mounts.hpp"

#include <optional>

// Each repository of a copy is its own, and answers as the user's does. With a link instead, git would
// rewrite the user's index.
namespace cmutate::cmake {

/// The `.git` in the path, or in the nearest folder above it that has one.
std::optional<Path> enclosing_repository(const Path& path);

/// Whether this `.git` leads to a repository.
bool is_repository(const Path& git);

/// A file in a copy's `.git` folder that names that folder, to mount where the user's `.git` is a file.
Path pointer_to_repository(const Path& copy);

/// Gives the copy a `.git` folder with the state of the user's, whose objects it borrows. Tells whether its
/// index is new, and so needs refreshing.
bool mirror_repository(const Path& git, const PathMap& map, const CopyMounts& mounts);

/// The index knows files by inode and time, so to `git diff-index` all of a copy looks changed, and what was
/// not copied looks deleted. This makes it right, once the copy's files are.
void refresh_index(const Path& git, const PathMap& map, const CopyMounts& mounts);

} // namespace cmutate::cmake
