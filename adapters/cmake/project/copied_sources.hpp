#pragma once

#include "adapters/cmake/copy/plan.hpp"

#include <map>

// Finds the files of code that a project copies from its sources, to compile the copies.
namespace cmutate::cmake {

/// The original of each copy, in the user's paths.
using Copies = std::map<Path, Path>;

/// What configuring has just copied into the build folder, as with `configure_file` or `file(COPY)`. A copy
/// has the bytes of its original, and also its name unless the original is among the configure `inputs`.
Copies copies_by_configuring(const Path& build_root, const PathMap& map, const FileListing& listing,
                             const std::set<Path>& inputs);

/// What the build's commands will copy or link, with `cmake -E`, `cp` or `ln`.
Copies copies_by_building(const Path& build_root, const PathMap& map, const FileListing& listing);

} // namespace cmutate::cmake
