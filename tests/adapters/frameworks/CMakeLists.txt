cmutate_test(frameworks SOURCES commands_test.cpp output_test.cpp real_programs_test.cpp LIBRARIES cmutate_frameworks
             SLOW "*/RealProgram.*")
target_compile_definitions(frameworks_test PRIVATE CMUTATE_CONDA_PREFIX="${CMUTATE_CONDA_PREFIX}")
