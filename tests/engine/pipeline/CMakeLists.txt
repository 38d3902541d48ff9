cmutate_test(pipeline SOURCES culprits_test.cpp LIBRARIES rapidcheck)
