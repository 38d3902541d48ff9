cmutate_component(test_support SOURCES scratch.cpp PUBLIC cmutate_process GTest::gmock)
target_compile_definitions(cmutate_test_support PRIVATE CMUTATE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
