cmutate_test(cmake_module SOURCES module_test.cpp LIBRARIES cmutate_cmake)
