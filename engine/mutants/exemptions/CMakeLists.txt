cmutate_component(exemptions
  SOURCES attachment.cpp directives.cpp ignore_patterns.cpp mull_mutators.cpp
  PUBLIC cmutate_analysis
  PRIVATE cmutate_operators)
