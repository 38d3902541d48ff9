cmutate_component(exemptions
  SOURCES attachment.cpp directives.cpp ignore_patterns.cpp
  PUBLIC cmutate_analysis
  PRIVATE cmutate_operators)
