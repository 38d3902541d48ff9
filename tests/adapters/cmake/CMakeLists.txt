cmutate_test(cmake_adapter SOURCES sample.cpp shadow_test.cpp LIBRARIES cmutate_cmake)
target_compile_definitions(cmake_adapter_test PRIVATE CMUTATE_CONDA_PREFIX="${CMUTATE_CONDA_PREFIX}")
