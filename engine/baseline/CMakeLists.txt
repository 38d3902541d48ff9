cmutate_component(baseline
  SOURCES baseline_cache.cpp case_split.cpp copy_failures.cpp driver_check.cpp foreign_programs.cpp line_coverage.cpp
          measured_parts.cpp measured_tests.cpp slow_programs.cpp test_places.cpp whole_tests.cpp
  PUBLIC cmutate_reuse
  PRIVATE llvm::LLVM nlohmann_json::nlohmann_json)
