cmutate_test(support SOURCES compiler_errors_test.cpp files_test.cpp text_test.cpp
             LIBRARIES nlohmann_json::nlohmann_json)
