cmutate_test(scope_and_verify SOURCES scope_and_verify_test.cpp
             LIBRARIES cmutate_process cmutate_report nlohmann_json::nlohmann_json NEEDS cmutate)
