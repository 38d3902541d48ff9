cmutate_test(store SOURCES comparison_test.cpp history_file_test.cpp result_store_test.cpp LIBRARIES cmutate_store)
