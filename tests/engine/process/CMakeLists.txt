cmutate_test(process SOURCES host_test.cpp supervisor_test.cpp)
