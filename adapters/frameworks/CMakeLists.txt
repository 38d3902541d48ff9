# To add a framework, write <name>.cpp with a function `void add_<name>(TestFrameworks::List&)`, and list it here.
set(frameworks
  boost_test
  catch2
  cmocka
  cpputest
  doctest
  google_test
  qt_test
  test_functions
  unity)

set(declarations "")
set(calls "")
foreach(framework IN LISTS frameworks)
  string(APPEND declarations "void add_${framework}(TestFrameworks::List& list);\n")
  string(APPEND calls "  add_${framework}(list);\n")
endforeach()
configure_file(framework_list.hpp.in generated/adapters/frameworks/framework_list.hpp @ONLY)
list(TRANSFORM frameworks APPEND .cpp)

cmutate_component(frameworks
  SOURCES arguments.cpp frameworks.cpp output.cpp probed_framework.cpp ${frameworks}
  PUBLIC cmutate_ports
  PRIVATE llvm::LLVM nlohmann_json::nlohmann_json)
cmutate_share_headers(cmutate_frameworks PRIVATE "${PROJECT_SOURCE_DIR}/engine/os/linux")
target_include_directories(cmutate_frameworks PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
