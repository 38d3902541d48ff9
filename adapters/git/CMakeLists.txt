cmutate_component(git SOURCES changed_lines.cpp revision.cpp PUBLIC cmutate_model PRIVATE cmutate_process llvm::LLVM)
