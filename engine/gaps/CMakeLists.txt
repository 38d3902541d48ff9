cmutate_component(gaps
  SOURCES branches.cpp gaps.cpp low_priority.cpp steps.cpp
  PUBLIC cmutate_model
  PRIVATE cmutate_scope cmutate_tokens)
