cmutate_test(execution SOURCES limits_test.cpp LIBRARIES cmutate_execution)
