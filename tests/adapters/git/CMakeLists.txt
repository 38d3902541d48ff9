cmutate_test(git SOURCES changed_lines_test.cpp LIBRARIES cmutate_git)
