#pragma once

#include "adapters/cmake/cmake_project.hpp"

namespace cmutate::cmake {

/// Marks a folder as CMutate's, so that no copy takes it in.
inline constexpr std::string_view work_marker = "cmutate-owner";

/// In a copy that lies outside the work folder for the sake of a short path: a link back to its entry there.
inline constexpr std::string_view short_folder_marker = ".cmutate-home";

/// Makes `<build>/cmutate/work` and gives its real path. It is a link to the user's cache folder if the build
/// folder lies in the sources, where the project's own globs would find the copies.
Path make_work_root(const BuildLocation& location);

} // namespace cmutate::cmake
