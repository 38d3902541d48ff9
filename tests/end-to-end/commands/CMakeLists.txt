cmutate_test(run_command SOURCES bad_input_test.cpp noise_test.cpp options_test.cpp own_code_test.cpp suggestions_test.cpp json_format_test.cpp reporters_test.cpp
  stored_tests_test.cpp
  LIBRARIES cmutate_cli nlohmann_json::nlohmann_json cmutate_end_to_end_test_support)
