cmutate_test(reference SOURCES completion_test.cpp reference_test.cpp LIBRARIES cmutate_reference NEEDS cmutate)
