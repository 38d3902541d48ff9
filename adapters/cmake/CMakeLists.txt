cmutate_helper_program(launcher launcher/main.cpp)
target_link_libraries(cmutate-launcher PRIVATE cmutate_paths)
# For wire.hpp, which needs no library.
foreach(folder engine/model engine/os/linux)
  cmutate_share_headers(cmutate-launcher PRIVATE "${PROJECT_SOURCE_DIR}/${folder}")
endforeach()

cmutate_component(cmake
  SOURCES build_folder.cpp cache.cpp cmake_project.cpp superbuild.cpp user_build.cpp
          copy/file_modes.cpp copy/manifest.cpp copy/mounts.cpp copy/path_map.cpp copy/placement.cpp copy/plan.cpp
          copy/private_git.cpp copy/references.cpp copy/tree_copy.cpp copy/uncopied_paths.cpp
          presets/choice.cpp presets/presets.cpp
          project/code_model.cpp project/configured_project.cpp project/copied_sources.cpp project/earlier_build.cpp
          shadow/launcher_setup.cpp shadow/object_reuse.cpp shadow/shadow_build.cpp
          tools/build_tool.cpp tools/compile_commands.cpp tools/configure.cpp tools/test_commands.cpp
  PUBLIC cmutate_ports
  PRIVATE cmutate_ctest cmutate_process nlohmann_json::nlohmann_json llvm::LLVM)
cmutate_embed(cmutate_cmake copy_hook tools/hook.cmake)
add_dependencies(cmutate_cmake cmutate-launcher)
