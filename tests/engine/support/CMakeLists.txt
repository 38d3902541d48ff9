cmutate_test(support SOURCES files_test.cpp text_test.cpp LIBRARIES nlohmann_json::nlohmann_json)
