cmutate_component(git SOURCES changed_lines.cpp git_command.cpp patch.cpp revision.cpp
                  PUBLIC cmutate_model PRIVATE cmutate_process llvm::LLVM)
