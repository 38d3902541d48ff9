cmutate_test(diff SOURCES code_match_test.cpp LIBRARIES cmutate_diff)
