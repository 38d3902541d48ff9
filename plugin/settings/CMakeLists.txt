cmutate_component(settings
  SOURCES field.cpp layered_settings.cpp reference.cpp settings_file.cpp table.cpp
  PUBLIC cmutate_ports
  PRIVATE cmutate_ctest cmutate_exemptions cmutate_operators cmutate_process cmutate_report llvm::LLVM
          nlohmann_json::nlohmann_json
          $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)
install(FILES cmutate.schema.json DESTINATION share/cmutate)
