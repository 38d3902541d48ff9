# For the tests of `distribute` and `run` too.
add_library(cmutate_test_stage STATIC stage.cpp)
cmutate_common_settings(cmutate_test_stage)
target_link_libraries(cmutate_test_stage PUBLIC cmutate_baseline cmutate_test_support)

cmutate_test(execute
  SOURCES baseline_test.cpp case_split_test.cpp edits_test.cpp mutant_tester_test.cpp limits_test.cpp scheduler_test.cpp
          test_runner_test.cpp
  LIBRARIES cmutate_test_stage)
