cmutate_test(cmake_adapter SOURCES build_folder_test.cpp copy_test.cpp launcher_test.cpp model_test.cpp paths_test.cpp reuse_test.cpp
  sample.cpp shadow_test.cpp LIBRARIES cmutate_cmake)
target_compile_definitions(cmake_adapter_test PRIVATE CMUTATE_CONDA_PREFIX="${CMUTATE_CONDA_PREFIX}")
