# Finds and runs the mutants of snippets, for the tests of operators and schemata too.
add_library(cmutate_test_snippets STATIC listing.cpp small_library.cpp snippets.cpp)
cmutate_common_settings(cmutate_test_snippets)
target_link_libraries(cmutate_test_snippets PUBLIC cmutate_analysis cmutate_schemata cmutate_test_support
                                              PRIVATE cmutate_process)

cmutate_test(analysis
  SOURCES branches_test.cpp commands_test.cpp contexts_test.cpp functions_test.cpp gcc_only_test.cpp hidden_code_test.cpp
          imports_test.cpp macro_uses_test.cpp macros_test.cpp merge_test.cpp planner_test.cpp readers_test.cpp roles_test.cpp
          sites_test.cpp switches_test.cpp types_test.cpp units_test.cpp
  LIBRARIES cmutate_frameworks cmutate_test_snippets)
