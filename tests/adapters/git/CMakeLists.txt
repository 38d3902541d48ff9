cmutate_test(git SOURCES changed_files_test.cpp LIBRARIES cmutate_git)
