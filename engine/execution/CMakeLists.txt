cmutate_component(execution
  SOURCES baseline.cpp canary.cpp case_split.cpp doubt.cpp editor.cpp hearing.cpp judge.cpp limits.cpp
          mutant_runs.cpp rehearsal.cpp scheduler.cpp standings.cpp trial.cpp unchecked_kills.cpp
  PUBLIC cmutate_sandbox cmutate_selection)
