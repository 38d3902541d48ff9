cmutate_test(scope_and_verify SOURCES scope_and_verify_test.cpp subjects_together_test.cpp
             LIBRARIES cmutate_end_to_end_test_support nlohmann_json::nlohmann_json)
