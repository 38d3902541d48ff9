cmutate_component(gaps
  SOURCES branches.cpp gaps.cpp low_priority.cpp memory_code.cpp steps.cpp
  PUBLIC cmutate_model cmutate_tokens
  PRIVATE cmutate_scope)
