cmutate_test(frameworks SOURCES commands_test.cpp embedded_test.cpp new_framework_test.cpp output_test.cpp
                                real_programs_test.cpp
             LIBRARIES cmutate_frameworks cmutate_lexical cmutate_report cmutate_scope
             SLOW "*/RealProgram.*")
target_compile_definitions(frameworks_test PRIVATE CMUTATE_CONDA_PREFIX="${CMUTATE_CONDA_PREFIX}")
