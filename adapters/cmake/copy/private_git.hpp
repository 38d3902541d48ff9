#pragma once

#include "adapters/cmake/copy/mounts.hpp"

#include <optional>

// A copy gets private git repositories that answer like the user's. Through a link to the real one, git would
// rewrite the user's index.
namespace cmutate::cmake {

/// The `.git` in the path, or in the nearest folder above it that has one.
std::optional<Path> enclosing_repository(const Path& path);

/// Whether this `.git` leads to a repository.
bool is_repository(const Path& git);

/// A `gitdir:` file that points to the copy's `.git` folder. It is mounted where the user's `.git` is a file.
Path pointer_to_repository(const Path& copy);

/// Gives the copy a `.git` folder with the state of the user's, and shares the user's objects. Returns true
/// if the index was replaced, and so needs `refresh_index`.
bool mirror_repository(const Path& git, const PathMap& map, const CopyMounts& mounts);

/// The index identifies files by inode and time, so `git diff-index` takes every copied file for changed and
/// every omitted one for deleted. This corrects the index. Call it after copying the files.
void refresh_index(const Path& git, const PathMap& map, const CopyMounts& mounts);

} // namespace cmutate::cmake
