cmutate_component(test_reading
  SOURCES allocator_hooks.cpp callables.cpp merged_facts.cpp seeds.cpp test_file.cpp types.cpp
  PUBLIC cmutate_analysis cmutate_calls
  PRIVATE llvm::clang)
