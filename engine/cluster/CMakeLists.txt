cmutate_component(cluster
  SOURCES deal.cpp dispatch.cpp job_round.cpp journal.cpp messages.cpp task.cpp
  PUBLIC cmutate_execution
  PRIVATE cmutate_scope)
