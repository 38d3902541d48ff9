cmutate_component(reuse
  SOURCES changes.cpp decide_reuse.cpp fingerprints.cpp outline.cpp outside_files.cpp verdict_history.cpp
  PUBLIC cmutate_lexical cmutate_single_build cmutate_store
  PRIVATE llvm::LLVM)
