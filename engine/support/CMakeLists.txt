cmutate_component(paths SOURCES paths.cpp)

cmutate_component(support
  SOURCES clipped.cpp compiler_errors.cpp digest.cpp file_version.cpp files.cpp glob.cpp installation.cpp
          parallel.cpp printable.cpp shell.cpp source_names.cpp text.cpp url.cpp
  PUBLIC cmutate_paths fmt::fmt Threads::Threads
  PRIVATE llvm::LLVM)
set_source_files_properties(installation.cpp PROPERTIES COMPILE_DEFINITIONS CMUTATE_VERSION="${PROJECT_VERSION}")
