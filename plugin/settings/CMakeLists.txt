cmutate_component(settings
  SOURCES field.cpp layered_settings.cpp reference.cpp settings_file.cpp table.cpp yaml_document.cpp
  PUBLIC cmutate_ports
  PRIVATE cmutate_operators cmutate_process cmutate_report llvm::LLVM nlohmann_json::nlohmann_json
          $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)
install(FILES cmutate.schema.json DESTINATION share/cmutate)

if(CMUTATE_BUILD_TESTS)
  add_executable(cmutate_update_reference EXCLUDE_FROM_ALL update_reference.cpp)
  cmutate_common_settings(cmutate_update_reference)
  target_link_libraries(cmutate_update_reference PRIVATE cmutate_settings)
  add_custom_target(update-settings-reference cmutate_update_reference WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
endif()
