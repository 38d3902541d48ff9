cmake_minimum_required(VERSION 3.20)
project(CMutate VERSION 0.1.0 DESCRIPTION "Mutation testing for C and C++ projects built with CMake" LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" CMUTATE_IS_TOP_LEVEL)
option(CMUTATE_BUILD_TESTS "Build CMutate's own tests" ${CMUTATE_IS_TOP_LEVEL})
option(CMUTATE_WERROR "Treat compiler warnings in CMutate's own code as errors" OFF)

# CMutate's copy of a project that holds CMutate as a subdirectory needs the CMake module, and not the program.
if(NOT CMUTATE_IS_TOP_LEVEL AND DEFINED ENV{CMUTATE_ACTIVE})
  include(plugin/cmake/CMutate.cmake)
  return()
endif()

include(cmake/Dependencies.cmake)
include(cmake/Components.cmake)

add_subdirectory(engine)
add_subdirectory(adapters)
add_subdirectory(plugin)

include(cmake/Package.cmake)

if(CMUTATE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
