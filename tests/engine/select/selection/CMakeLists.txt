cmutate_test(selection SOURCES batches_test.cpp line_map_test.cpp probe_map_test.cpp
             LIBRARIES cmutate_selection rapidcheck)
