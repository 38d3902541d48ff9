cmutate_component(gaps
  SOURCES branches.cpp gaps.cpp low_priority.cpp memory_code.cpp ranking.cpp steps.cpp worth.cpp
  PUBLIC cmutate_model cmutate_tokens
  PRIVATE cmutate_scope)
