cmutate_test(coverage SOURCES coverage_test.cpp lookup_test.cpp LIBRARIES cmutate_coverage)
