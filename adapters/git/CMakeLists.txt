cmutate_component(git SOURCES revision.cpp changed_lines.cpp PUBLIC cmutate_model PRIVATE cmutate_process llvm::LLVM)
