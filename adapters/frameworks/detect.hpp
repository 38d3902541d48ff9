#pragma once

#include "engine/ports/test_framework.hpp"

namespace cmutate {

/// A `FrameworkDetector` for GoogleTest, Catch2 2 and 3, doctest and Boost.Test.
const TestFramework* detect_framework(const Path& program);

} // namespace cmutate
