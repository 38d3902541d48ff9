cmutate_component(single_build
  SOURCES build_graph.cpp shard_targets.cpp single_build.cpp
  PUBLIC cmutate_build_tree cmutate_inventory cmutate_schemata
  PRIVATE llvm::LLVM nlohmann_json::nlohmann_json)
