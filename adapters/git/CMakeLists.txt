cmutate_component(git SOURCES changed_files.cpp revision.cpp PUBLIC cmutate_model PRIVATE cmutate_process)
