find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(CURL REQUIRED)

find_library(CMUTATE_SECCOMP_LIBRARY seccomp REQUIRED DOC "libseccomp, 2.5 or later")
find_path(CMUTATE_SECCOMP_HEADERS seccomp.h PATH_SUFFIXES libseccomp REQUIRED)
add_library(seccomp::seccomp UNKNOWN IMPORTED)
set_target_properties(seccomp::seccomp PROPERTIES IMPORTED_LOCATION "${CMUTATE_SECCOMP_LIBRARY}"
                                                  INTERFACE_INCLUDE_DIRECTORIES "${CMUTATE_SECCOMP_HEADERS}")

# Version 19 is the first whose libclang tells where in a macro's body a token is spelled.
set(llvm_config_names "")
foreach(major RANGE 19 40)
  list(APPEND llvm_config_names llvm-config-${major})
endforeach()
find_program(CMUTATE_LLVM_CONFIG NAMES ${llvm_config_names} llvm-config REQUIRED
             DOC "llvm-config of the LLVM, 19 or later, that CMutate is built with")
foreach(query version includedir libdir)
  execute_process(COMMAND "${CMUTATE_LLVM_CONFIG}" --${query} OUTPUT_VARIABLE llvm_${query}
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
endforeach()
if(llvm_version VERSION_LESS 19)
  message(FATAL_ERROR "CMutate needs LLVM 19 or later, but ${CMUTATE_LLVM_CONFIG} is ${llvm_version}. "
                      "Install a newer one, or name its llvm-config in CMUTATE_LLVM_CONFIG.")
endif()

foreach(library LLVM clang)
  find_library(CMUTATE_${library}_LIBRARY ${library} PATHS "${llvm_libdir}" NO_DEFAULT_PATH REQUIRED)
  add_library(llvm::${library} UNKNOWN IMPORTED)
  set_target_properties(llvm::${library} PROPERTIES IMPORTED_LOCATION "${CMUTATE_${library}_LIBRARY}"
                                                    INTERFACE_INCLUDE_DIRECTORIES "${llvm_includedir}")
endforeach()

# libFuzzer is part of LLVM's compiler-rt.
file(GLOB runtime_folders "${llvm_libdir}/clang/*/lib/linux" "${llvm_libdir}/clang/*/lib/${CMAKE_SYSTEM_PROCESSOR}-*")
find_library(CMUTATE_FUZZER_LIBRARY NAMES Fuzzer clang_rt.fuzzer_no_main-${CMAKE_SYSTEM_PROCESSOR} clang_rt.fuzzer_no_main
             PATHS "${llvm_libdir}" ${runtime_folders} NO_DEFAULT_PATH REQUIRED
             DOC "libFuzzer, from Debian's libfuzzer-N-dev or from compiler-rt")
add_library(llvm::fuzzer UNKNOWN IMPORTED)
set_target_properties(llvm::fuzzer PROPERTIES IMPORTED_LOCATION "${CMUTATE_FUZZER_LIBRARY}")
