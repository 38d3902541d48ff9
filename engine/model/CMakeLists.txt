cmutate_component(model
  SOURCES baseline.cpp explanation.cpp preset.cpp project.cpp request.cpp results.cpp run_plan.cpp snapshot.cpp verdict.cpp
  PUBLIC cmutate_support)
