cmutate_component(scope
  SOURCES file_roles.cpp mutant_ids.cpp role_signs.cpp scope.cpp selector.cpp subject_code.cpp
          target_files.cpp wanted_files.cpp
  PUBLIC cmutate_ports
  PRIVATE cmutate_diff llvm::LLVM)
