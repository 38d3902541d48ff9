cmutate_test(reuse_rules SOURCES changes_test.cpp decide_reuse_test.cpp file_digests_test.cpp outline_test.cpp
             LIBRARIES cmutate_frameworks cmutate_reuse)
