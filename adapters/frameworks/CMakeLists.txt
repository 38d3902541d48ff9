cmutate_component(frameworks
  SOURCES arguments.cpp boost_test.cpp case_log.cpp catch2.cpp detect.cpp doctest.cpp google_test.cpp xml.cpp
  PUBLIC cmutate_ports
  PRIVATE llvm::LLVM nlohmann_json::nlohmann_json)
