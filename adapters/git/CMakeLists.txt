cmutate_component(git SOURCES changed_lines.cpp PUBLIC cmutate_model PRIVATE cmutate_process llvm::LLVM)
