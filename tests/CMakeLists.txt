find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

set(building_tests ON)
# Optimising test code would take far longer than it saves.
add_compile_options(-O0)
cmutate_precompiled_headers(cmutate_test_headers <gmock/gmock.h> <nlohmann/json.hpp>)
target_link_libraries(cmutate_test_headers PRIVATE GTest::gmock)

add_subdirectory(support)

# cmutate_test(<name> SOURCES ... [LIBRARIES ...] [NEEDS <programs>] [SLOW <patterns>] [LONG <patterns>]) makes the program and the test
# <name>_test. The cases that SLOW matches form the test <name>_slow_test instead, which CMutate does not run on its own mutants.
# Those that LONG matches take too long for CI, and run only with `ctest -L long`. A test has one of the two.
# Test programs lie beside bin/, so that they find the helper programs as cmutate does.
function(cmutate_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES;NEEDS;SLOW;LONG")
  add_executable(${name}_test ${arg_SOURCES})
  cmutate_common_settings(${name}_test)
  target_link_libraries(${name}_test PRIVATE ${arg_LIBRARIES} cmutate_test_support GTest::gmock_main)
  set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/tests>")
  if(arg_NEEDS)
    add_dependencies(${name}_test ${arg_NEEDS})
  endif()
  if(arg_SLOW)
    list(JOIN arg_SLOW ":" slow)
    add_test(NAME ${name}_test COMMAND ${name}_test "--gtest_filter=-${slow}")
    add_test(NAME ${name}_slow_test COMMAND ${name}_test "--gtest_filter=${slow}")
    set_tests_properties(${name}_slow_test PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")
  elseif(arg_LONG)
    list(JOIN arg_LONG ":" long)
    configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/long_cases.cmake.in" ${name}_long.cmake @ONLY)
    set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${CMAKE_CURRENT_BINARY_DIR}/${name}_long.cmake")
    if(long STREQUAL "*")
      return()
    endif()
    add_test(NAME ${name}_test COMMAND ${name}_test "--gtest_filter=-${long}")
  else()
    add_test(NAME ${name}_test COMMAND ${name}_test)
  endif()
  set_tests_properties(${name}_test PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")
endfunction()

list(TRANSFORM tested_parts APPEND /CMakeLists.txt OUTPUT_VARIABLE patterns)
file(GLOB_RECURSE suites CONFIGURE_DEPENDS ${patterns})
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()
