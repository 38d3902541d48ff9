cmutate_test(markers SOURCES markers_test.cpp LIBRARIES cmutate_end_to_end_test_support)
target_compile_definitions(markers_test PRIVATE CMUTATE_CONDA_PREFIX="${CMUTATE_CONDA_PREFIX}")
