#pragma once

#include "adapters/cmake/file_listing.hpp"

// Finds what a project uses though it is no part of the copy, and mounts would therefore get wrong.
namespace cmutate::cmake {

/// For `CopyPlan::strays`, from a copy that has just been configured and the text of its rules.
std::set<Path> find_strays(std::string_view rules, const CopyPlan& plan, const PathMap& map);

/// The existing paths in the user's build folders that these files name.
std::set<Path> named_in_files(const std::vector<Path>& files, const UserBuild& build,
                              const FileListing& listing);

/// The same for the environment, CMake and the build tool.
std::set<Path> named_by_surroundings(const UserBuild& build, const FileListing& listing);

/// The entries of the build folder that hold CMake and the build tool, without which no copy can be
/// configured.
std::set<Path> tools_in_build_folder(const UserBuild& build);

/// For the rest of `CopyPlan::borrowed`: the outermost folders around the named paths that the configured
/// copy neither has nor would make. `products` are all that its rules write.
std::set<Path> find_borrowed(const std::set<Path>& named, const std::set<Path>& products,
                             const UserBuild& build, const PathMap& map);

} // namespace cmutate::cmake
