cmutate_helper_program(launcher launcher/compile.cpp launcher/link.cpp launcher/main.cpp launcher/reuse.cpp
                       launcher/run.cpp)
target_link_libraries(cmutate-launcher PRIVATE cmutate_paths)

cmutate_component(cmake
  SOURCES beyond_copy.cpp broken_build.cpp build_folder.cpp build_tool.cpp cache.cpp cmake_project.cpp
          compile_commands.cpp configure.cpp copy_mounts.cpp copy_place.cpp copy_plan.cpp copy_seal.cpp enable.cpp
          file_api.cpp file_digests.cpp file_listing.cpp file_modes.cpp launcher_setup.cpp location_hazards.cpp
          object_reuse.cpp path_map.cpp preset_choice.cpp preset_environment.cpp preset_files.cpp presets.cpp
          private_git.cpp project_model.cpp references.cpp shadow.cpp configured_project.cpp tree_copy.cpp user_build.cpp
          user_objects.cpp work_folder.cpp
  PUBLIC cmutate_ports
  PRIVATE cmutate_ctest cmutate_process nlohmann_json::nlohmann_json llvm::LLVM)
cmutate_embed(cmutate_cmake copy_hook copy_hook.cmake)
add_dependencies(cmutate_cmake cmutate-launcher)
