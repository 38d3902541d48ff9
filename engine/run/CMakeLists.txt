cmutate_component(run
  SOURCES advice.cpp base_project.cpp branch.cpp explanations.cpp part_by_part.cpp run.cpp run_monitor.cpp run_origin.cpp
          run_recorder.cpp sanitize.cpp shard_merge.cpp test_mutants.cpp try_edit.cpp
  PUBLIC cmutate_distribute cmutate_plan
  PRIVATE cmutate_equivalence cmutate_explain)
