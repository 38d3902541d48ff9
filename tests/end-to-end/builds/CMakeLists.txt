cmutate_test(kinds_of_build SOURCES compiled_code_test.cpp kinds_of_build_test.cpp
             LIBRARIES cmutate_end_to_end_test_support)
target_compile_definitions(kinds_of_build_test PRIVATE CMUTATE_CONDA_PREFIX="${CMUTATE_CONDA_PREFIX}")
cmutate_test(like_the_original SOURCES like_the_original_test.cpp LIBRARIES cmutate_end_to_end_test_support)
