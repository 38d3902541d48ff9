cmutate_component(scope
  SOURCES file_roles.cpp function_pattern.cpp mutant_ids.cpp partition.cpp path_pattern.cpp role_signs.cpp sample.cpp
          scope.cpp scope_words.cpp selector.cpp subject_code.cpp target_files.cpp wanted_files.cpp
  PUBLIC cmutate_ports
  PRIVATE llvm::LLVM)
