cmutate_test(process SOURCES descriptor_test.cpp host_test.cpp supervisor_test.cpp)
