cmutate_component(build_tree
  SOURCES build_tree.cpp linked_files.cpp
  PUBLIC cmutate_execute cmutate_runtime
  PRIVATE cmutate_schemata)
