cmutate_component(single_build
  SOURCES build_graph.cpp constexpr_uses.cpp named_functions.cpp own_prelude.cpp parts.cpp shard_targets.cpp
          single_build.cpp source_includes.cpp unreached_code.cpp
  PUBLIC cmutate_build_tree cmutate_inventory cmutate_schemata cmutate_test_probes
  PRIVATE llvm::LLVM nlohmann_json::nlohmann_json)
