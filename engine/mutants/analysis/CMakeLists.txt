cmutate_component(analysis
  SOURCES active_branches.cpp analyse.cpp clang_command.cpp collector.cpp compiler_defaults.cpp contexts.cpp
          copy_cost.cpp declarations.cpp effects.cpp entity_facts.cpp
          file_placement.cpp functions.cpp imports.cpp include_graph.cpp libclang.cpp macro_placement.cpp macros.cpp
          merge.cpp planner.cpp preprocessor.cpp readers.cpp roles.cpp sections.cpp sites.cpp source_patches.cpp
          source_store.cpp stable_ids.cpp switches.cpp trace_points.cpp tree_builder.cpp type_facts.cpp unit_cache.cpp
          unit_files.cpp unit_parser.cpp
  PUBLIC cmutate_operators cmutate_ports cmutate_tokens
  PRIVATE cmutate_process llvm::clang llvm::LLVM nlohmann_json::nlohmann_json)
