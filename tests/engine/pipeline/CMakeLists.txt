cmutate_test(pipeline SOURCES capacity_test.cpp culprits_test.cpp LIBRARIES cmutate_pipeline rapidcheck)
