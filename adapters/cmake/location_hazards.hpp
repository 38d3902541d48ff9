#pragma once

#include "engine/ports/test_framework.hpp"
#include "engine/support/files.hpp"

#include <string_view>

namespace cmutate::cmake {

/// Whether code compiled with this file may find its way to files by the path that it was compiled at. A
/// reused object has the user's path there, so a test would work in the user's tree. A path that comes with a
/// line number, or that only a test framework takes, serves messages alone.
bool may_use_own_location(const Path& file, std::string_view text, const TestFrameworks& frameworks);

} // namespace cmutate::cmake
