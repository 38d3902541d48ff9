cmutate_component(inventory
  SOURCES inventory.cpp reported_mutants.cpp sharding.cpp
  PUBLIC cmutate_analysis cmutate_report cmutate_scope
  PRIVATE cmutate_build_tree cmutate_exemptions)
