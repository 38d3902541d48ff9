cmutate_component(build_tree
  SOURCES build_tree.cpp
  PUBLIC cmutate_execute cmutate_runtime
  PRIVATE cmutate_schemata)
