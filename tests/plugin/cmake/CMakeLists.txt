cmutate_test(cmake_module SOURCES module_test.cpp LIBRARIES cmutate_cmake)
target_compile_definitions(cmake_module_test PRIVATE CMUTATE_CONDA_PREFIX="${CMUTATE_CONDA_PREFIX}")
