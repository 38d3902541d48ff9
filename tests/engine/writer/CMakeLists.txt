cmutate_test(writer
  SOURCES case_selection_test.cpp failures_test.cpp misuse_test.cpp polish_test.cpp random_api_test.cpp test_name_test.cpp test_text_test.cpp
  LIBRARIES cmutate_frameworks cmutate_scenario_search cmutate_test_text)
