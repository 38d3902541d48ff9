#pragma once

#include "engine/ports/test_framework.hpp"

namespace cmutate {

const TestFramework& google_test_framework();
const TestFramework& catch2_v2_framework();
const TestFramework& catch2_v3_framework();
const TestFramework& doctest_framework();
const TestFramework& boost_test_framework();

} // namespace cmutate
