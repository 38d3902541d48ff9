cmutate_component(distribute
  SOURCES dispatch.cpp job_round.cpp journal.cpp messages.cpp partition.cpp task.cpp
  PUBLIC cmutate_execute
  PRIVATE cmutate_scope)
