#pragma once

#include "adapters/cmake/cmake_project.hpp"

namespace cmutate::cmake {

/// Marks a folder as CMutate's, so that no copy takes it in.
inline constexpr std::string_view work_marker = "cmutate-owner";

/// Makes `<build>/cmutate/work` and gives its real path. It is a link to the user's cache folder if `outside`
/// is set or the build folder lies in the sources, where the project's own globs would find the copies.
Path make_work_root(const BuildLocation& location, bool outside);

} // namespace cmutate::cmake
