#pragma once

#include "adapters/cmake/copy/plan.hpp"

// Finds the paths that a project uses but that are not copied. Mounting the copy over the original would hide
// them, or let the build write to the user's files.
namespace cmutate::cmake {

/// Computes `CopyPlan::escaping_paths` from a freshly configured copy and the text of its build rules.
std::set<Path> find_escaping_paths(std::string_view rules, const CopyPlan& plan, const PathMap& map);

/// The existing paths inside the user's build folders that `files` mention.
std::set<Path> named_in_files(const std::vector<Path>& files, const UserBuild& build,
                              const FileListing& listing);

/// Like `named_in_files`, for the environment variables and the paths of CMake and the build tool.
std::set<Path> named_by_environment(const UserBuild& build, const FileListing& listing);

/// The top-level entries of the build folder that contain CMake or the build tool. Configuring a copy needs
/// them.
std::set<Path> tools_in_build_folder(const UserBuild& build);

/// The rest of `CopyPlan::left_in_place`: for each `named` path, the outermost ancestor that the configured
/// copy neither has nor builds. `products` are the outputs of the copy's build rules.
std::set<Path> find_left_in_place(const std::set<Path>& named, const std::set<Path>& products,
                                  const UserBuild& build, const PathMap& map);

} // namespace cmutate::cmake
