cmutate_test(history SOURCES changes_test.cpp comparison_test.cpp history_file_test.cpp outline_test.cpp
             LIBRARIES cmutate_frameworks cmutate_history)
