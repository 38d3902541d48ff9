cmutate_component(ctest
  SOURCES choice.cpp cmake_regex.cpp ctest_driver.cpp ctest_run.cpp listing.cpp needs.cpp pass_rules.cpp
          resources.cpp schedule.cpp test_environment.cpp test_files.cpp
  PUBLIC cmutate_ports
  PRIVATE cmutate_process llvm::LLVM nlohmann_json::nlohmann_json)
