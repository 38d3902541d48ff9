# For a project that takes CMutate in by FetchContent or add_subdirectory(). It gets the CMake module and one
# target, `cmutate`, outside `all`. That target configures and builds the program in a build folder of its own.
# So neither side sees the other's compiler, flags, packages or install rules, the program is optimised even for
# a Debug project, and whoever never mutates needs neither LLVM nor npm.
set(CMUTATE_CMAKE_ARGS "" CACHE STRING "Further options for configuring the cmutate program, as a list")

# CMutate's own copy of the project needs only the module.
if(NOT DEFINED ENV{CMUTATE_ACTIVE})
  include(ExternalProject)
  set(program_folder "${CMAKE_CURRENT_BINARY_DIR}/program")
  string(REPLACE " Multi-Config" "" generator "${CMAKE_GENERATOR}")
  # Without this, Make would compile one file at a time. 0 stands for an unknown count.
  include(ProcessorCount)
  ProcessorCount(jobs)
  if(DEFINED ENV{CMAKE_BUILD_PARALLEL_LEVEL} OR jobs EQUAL 0)
    set(parallel "")
  else()
    set(parallel --parallel ${jobs})
  endif()

  ExternalProject_Add(cmutate
    PREFIX "${CMAKE_CURRENT_BINARY_DIR}/steps"
    SOURCE_DIR "${CMAKE_CURRENT_SOURCE_DIR}"
    BINARY_DIR "${program_folder}"
    CMAKE_GENERATOR "${generator}"
    CMAKE_ARGS --log-level=WARNING "-DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM}" -DCMAKE_BUILD_TYPE=Release
               "-DCMAKE_CXX_FLAGS_RELEASE=-O2 -DNDEBUG" -DCMAKE_UNITY_BUILD=ON -DCMUTATE_BUILD_TESTS=OFF
               ${CMUTATE_CMAKE_ARGS}
    BUILD_COMMAND "${CMAKE_COMMAND}" -E env --unset=MAKEFLAGS
                  "${CMAKE_COMMAND}" --build . --target cmutate ${parallel}
    INSTALL_COMMAND ""
    BUILD_ALWAYS ON
    EXCLUDE_FROM_ALL ON
    USES_TERMINAL_CONFIGURE ON
    USES_TERMINAL_BUILD ON)
  set_property(TARGET cmutate PROPERTY FOLDER CMutate)
  set_property(GLOBAL PROPERTY CMUTATE_PROGRAM "${program_folder}/bin/cmutate")
  set_property(GLOBAL PROPERTY CMUTATE_PROGRAM_TARGET cmutate)
endif()

include("${CMAKE_CURRENT_SOURCE_DIR}/plugin/cmake/CMutate.cmake")
