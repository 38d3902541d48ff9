#pragma once

#include "adapters/frameworks/frameworks.hpp"

namespace cmutate {

inline const TestFramework& google_test_framework() {
  return *known_frameworks().named("GoogleTest");
}

inline const TestFramework& catch2_v2_framework() {
  return *known_frameworks().named("Catch2 2");
}

inline const TestFramework& catch2_v3_framework() {
  return *known_frameworks().named("Catch2 3");
}

inline const TestFramework& doctest_framework() {
  return *known_frameworks().named("doctest");
}

inline const TestFramework& boost_test_framework() {
  return *known_frameworks().named("Boost.Test");
}

} // namespace cmutate
