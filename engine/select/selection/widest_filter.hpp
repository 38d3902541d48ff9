#pragma once

#include "engine/model/settings.hpp"

#include <span>

namespace cmutate {

/// One that chooses at least the tests that any of these chooses. There must be some.
TestFilter widest_filter(std::span<const TestFilter> filters);

} // namespace cmutate
