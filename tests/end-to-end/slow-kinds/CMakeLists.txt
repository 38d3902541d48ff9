cmutate_test(slow_kinds SOURCES compile_time_test.cpp hangs_test.cpp own_framework_test.cpp unreached_code_test.cpp
             LIBRARIES cmutate_end_to_end_test_support)
