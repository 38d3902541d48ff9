cmutate_component(ctest
  SOURCES choice.cpp cmake_regex.cpp ctest_driver.cpp ctest_run.cpp listing.cpp properties.cpp required_targets.cpp
          schedule.cpp
  PUBLIC cmutate_ports
  PRIVATE cmutate_process llvm::LLVM nlohmann_json::nlohmann_json)
