cmutate_test(run
  SOURCES bisect_test.cpp capacity_test.cpp carry_over_test.cpp inventory_test.cpp make_plan_test.cpp
          recording_test.cpp shards_test.cpp test_places_test.cpp
  LIBRARIES cmutate_equivalence cmutate_frameworks cmutate_run cmutate_shell_project rapidcheck)
