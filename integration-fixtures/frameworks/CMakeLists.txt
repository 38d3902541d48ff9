# One small library, with the same tests written for each framework. Their cases have names that filters
# stumble on; one skips itself, one is switched off, and one passes only after another.
cmake_minimum_required(VERSION 3.20)
project(frameworks LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
enable_testing()

set(FRAMEWORK googletest CACHE STRING "googletest, catch2 (of the version that Catch2_DIR names), doctest or boost-test")
option(DISCOVERY "Make each case a CTest test of its own" OFF)
option(SHARED_FRAMEWORK "Link doctest or Boost.Test as a shared library" OFF)

add_library(parcel src/parcel.cpp)
target_include_directories(parcel PUBLIC include)

add_executable(parcel_test tests/${FRAMEWORK}/parcel_test.cpp)
target_link_libraries(parcel_test PRIVATE parcel)
if(DISCOVERY)
  # No case that runs in a process of its own can rely on another.
  target_compile_definitions(parcel_test PRIVATE CASES_RUN_APART)
endif()
include(tests/${FRAMEWORK}/framework.cmake)
if(NOT DISCOVERY)
  add_test(NAME parcel COMMAND parcel_test ${arguments})
endif()
