cmutate_component(lexical
  SOURCES lexical_targeting.cpp test_source.cpp tokens.cpp
  PUBLIC cmutate_model
  PRIVATE cmutate_scope llvm::LLVM)
