cmutate_component(lexical
  SOURCES lexemes.cpp lexical_targeting.cpp test_source.cpp
  PUBLIC cmutate_ports
  PRIVATE cmutate_tokens llvm::LLVM)
