#pragma once

#include "adapters/cmake/user_build.hpp"

namespace cmutate::cmake {

/// CMake code that adds each of the build's `test_commands` as a test, with the user's paths. Throws if one
/// is empty.
std::string code_for_test_commands(const UserBuild& build);

} // namespace cmutate::cmake
