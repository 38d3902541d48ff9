cmutate_component(plan
  SOURCES copy_failures.cpp line_coverage.cpp measured_tests.cpp mentions.cpp run_plan.cpp targeting.cpp
          test_places.cpp
  PUBLIC cmutate_baseline cmutate_reuse
  PRIVATE llvm::LLVM nlohmann_json::nlohmann_json)
