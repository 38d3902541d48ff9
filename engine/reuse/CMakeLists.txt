cmutate_component(reuse
  SOURCES dependents.cpp fingerprints.cpp map_cache.cpp outside_files.cpp verdict_reuse.cpp
  PUBLIC cmutate_history cmutate_single_build
  PRIVATE llvm::LLVM nlohmann_json::nlohmann_json)
