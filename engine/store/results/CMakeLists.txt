cmutate_component(results
  SOURCES report_merger.cpp result_store.cpp run_results.cpp shard_set.cpp
  PUBLIC cmutate_plan)
