cmutate_test(explain SOURCES test_output_test.cpp LIBRARIES cmutate_explain)
