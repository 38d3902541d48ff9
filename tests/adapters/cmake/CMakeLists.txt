cmutate_test(cmake_adapter
  SOURCES build_folder_test.cpp build_tool_test.cpp configured_project_test.cpp copy_test.cpp
          launcher_program_test.cpp launcher_test.cpp model_test.cpp paths_test.cpp placement_test.cpp plan_test.cpp
          presets_test.cpp reuse_test.cpp same_as_original_test.cpp sample.cpp shadow_test.cpp tree_copy_test.cpp
          user_build_test.cpp
  LIBRARIES cmutate_frameworks cmutate_cmake
  SLOW With/* Copy.* Launcher.* Model.* Mounted.* Refusals.* Reuse.* Shadow.* Unmounted.*)
target_compile_definitions(cmake_adapter_test PRIVATE CMUTATE_CONDA_PREFIX="${CMUTATE_CONDA_PREFIX}")
