cmutate_component(baseline
  SOURCES case_split.cpp run_in_order.cpp whole_tests.cpp
  PUBLIC cmutate_execute)
