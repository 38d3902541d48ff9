cmake_minimum_required(VERSION 3.20)

# Before project(), which would enable C++ in the other project, and give it a version if it has none.
if(NOT CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR)
  include(cmake/Subproject.cmake)
  return()
endif()

set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release, RelWithDebInfo, MinSizeRel or None")
project(CMutate VERSION 0.2.0 DESCRIPTION "Mutation testing for C and C++ projects built with CMake" LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

option(CMUTATE_BUILD_TESTS "Build CMutate's own tests" ON)
option(CMUTATE_WERROR "Treat compiler warnings in CMutate's own code as errors" OFF)

include(cmake/Dependencies.cmake)
include(cmake/Components.cmake)
include(cmake/PrecompiledHeaders.cmake)
if(CMUTATE_PRECOMPILE)
  cmutate_precompiled_headers(cmutate_headers <nlohmann/json.hpp>)
endif()

add_subdirectory(engine)
add_subdirectory(adapters)
set(tested_parts engine adapters)

# The copy in which CMutate mutates itself would build the program and its manual again after every real edit.
if(NOT DEFINED ENV{CMUTATE_ACTIVE})
  add_subdirectory(plugin)
  list(APPEND tested_parts plugin end-to-end fuzz stress)
  include(cmake/Package.cmake)
  include(cmake/DebianPackage.cmake)
endif()

if(CMUTATE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  include(cmake/SelfMutation.cmake)
endif()
