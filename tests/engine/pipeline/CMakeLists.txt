cmutate_test(pipeline
  SOURCES bookkeeping_test.cpp capacity_test.cpp culprits_test.cpp inventory_test.cpp report_merger_test.cpp
          shards_test.cpp test_places_test.cpp
  LIBRARIES cmutate_pipeline cmutate_report cmutate_test_stage rapidcheck)
