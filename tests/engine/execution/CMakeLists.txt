# For the tests of the cluster and the pipeline too.
add_library(cmutate_test_stage STATIC stage.cpp)
cmutate_common_settings(cmutate_test_stage)
target_link_libraries(cmutate_test_stage PUBLIC cmutate_execution cmutate_test_support)

cmutate_test(execution
  SOURCES baseline_test.cpp case_split_test.cpp edits_test.cpp judge_test.cpp limits_test.cpp scheduler_test.cpp
          trial_test.cpp
  LIBRARIES cmutate_test_stage)
