cmutate_component(pipeline
  SOURCES advice.cpp archive.cpp bench.cpp capacity.cpp copy_failures.cpp dependents.cpp equivalents.cpp fingerprints.cpp
          inventory.cpp ledger.cpp
          line_coverage.cpp map_cache.cpp memory.cpp mentions.cpp object_code.cpp outside_files.cpp pace.cpp phases.cpp report_merger.cpp reported_mutants.cpp
          run.cpp shard_merge.cpp shard_needs.cpp shard_set.cpp sharding.cpp single_build.cpp targeting.cpp
          test_places.cpp try_edit.cpp workshop.cpp
  PUBLIC cmutate_analysis cmutate_execution cmutate_history cmutate_lexical cmutate_schemata cmutate_scope
  PRIVATE cmutate_cluster cmutate_exemptions cmutate_operators cmutate_report cmutate_runtime llvm::LLVM
          nlohmann_json::nlohmann_json)
