cmutate_test(cli SOURCES cli_test.cpp LIBRARIES cmutate_operators nlohmann_json::nlohmann_json NEEDS cmutate)
