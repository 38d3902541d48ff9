cmutate_test(real_project SOURCES real_project_test.cpp LIBRARIES cmutate_end_to_end_test_support LONG *)
