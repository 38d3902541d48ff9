cmutate_component(reuse
  SOURCES changes.cpp decide_reuse.cpp file_digests.cpp fingerprints.cpp input_names.cpp input_sets.cpp
          input_states.cpp outline.cpp outside_files.cpp variable_names.cpp verdict_history.cpp
  PUBLIC cmutate_lexical cmutate_single_build cmutate_store
  PRIVATE llvm::LLVM nlohmann_json::nlohmann_json)
