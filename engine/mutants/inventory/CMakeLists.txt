cmutate_component(inventory
  SOURCES earlier_mutants.cpp inventory.cpp
  PUBLIC cmutate_analysis cmutate_scope
  PRIVATE cmutate_build_tree cmutate_exemptions)
