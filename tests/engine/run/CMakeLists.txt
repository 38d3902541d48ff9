cmutate_test(run
  SOURCES bookkeeping_test.cpp capacity_test.cpp bisect_test.cpp inventory_test.cpp report_merger_test.cpp
          run_plan_test.cpp shards_test.cpp test_places_test.cpp
  LIBRARIES cmutate_frameworks cmutate_run cmutate_test_stage rapidcheck)
