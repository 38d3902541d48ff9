cmutate_component(run
  SOURCES advice.cpp execute_plan.cpp phases.cpp prepared_tests.cpp run.cpp shard_merge.cpp stop_rule.cpp
          try_edit.cpp
  PUBLIC cmutate_results
  PRIVATE cmutate_distribute cmutate_equivalence)
