cmutate_test(gaps SOURCES gaps_test.cpp LIBRARIES cmutate_gaps)
