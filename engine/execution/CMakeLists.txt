cmutate_component(execution
  SOURCES baseline.cpp canary.cpp case_split.cpp editor.cpp judge.cpp limits.cpp scheduler.cpp trial.cpp
  PUBLIC cmutate_sandbox cmutate_selection)
