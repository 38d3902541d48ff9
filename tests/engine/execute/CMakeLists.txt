# For the tests of `distribute` and `run` too.
add_library(cmutate_shell_project STATIC shell_project.cpp)
cmutate_common_settings(cmutate_shell_project)
target_link_libraries(cmutate_shell_project PUBLIC cmutate_baseline cmutate_test_support)

cmutate_test(execute
  SOURCES baseline_test.cpp case_split_test.cpp edits_test.cpp evidence_test.cpp execute_plan_test.cpp
          limits_test.cpp mutant_tester_test.cpp sandbox_runner_test.cpp scheduler_test.cpp
  LIBRARIES cmutate_shell_project)
