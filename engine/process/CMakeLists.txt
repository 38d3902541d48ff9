cmutate_component(process SOURCES tool.cpp PUBLIC cmutate_model PRIVATE llvm::LLVM)
