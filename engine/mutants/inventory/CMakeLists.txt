cmutate_component(inventory
  SOURCES analyser.cpp earlier_mutants.cpp inventory.cpp left_out.cpp
  PUBLIC cmutate_analysis cmutate_scope
  PRIVATE cmutate_build_tree cmutate_diff cmutate_exemptions)
