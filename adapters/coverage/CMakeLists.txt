cmutate_component(coverage
  SOURCES coverage.cpp gcov.cpp line_table.cpp llvm_cov.cpp
  PUBLIC cmutate_ports
  PRIVATE cmutate_process llvm::LLVM nlohmann_json::nlohmann_json)
