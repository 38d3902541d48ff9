cmutate_test(choice SOURCES batches_test.cpp choose_tests_test.cpp line_map_test.cpp probe_map_test.cpp
             LIBRARIES cmutate_choice rapidcheck)
