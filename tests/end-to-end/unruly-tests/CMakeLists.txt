cmutate_test(unruly_tests SOURCES evidence_test.cpp outages_test.cpp shared_things_test.cpp unreliable_test.cpp
             LIBRARIES cmutate_end_to_end_test_support)
