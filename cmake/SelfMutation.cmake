# CMutate mutates itself through its own module, with the program of this build; see docs/architecture.md.
set_property(GLOBAL PROPERTY CMUTATE_PROGRAM "${PROJECT_BINARY_DIR}/bin/cmutate")
set_property(GLOBAL PROPERTY CMUTATE_PROGRAM_TARGET cmutate)
include(plugin/cmake/CMutate.cmake)

# cmutate_own_subject(<folder> <test>...): the code in <folder> is judged by the programs <test>_test.
function(cmutate_own_subject folder)
  cmake_path(GET folder FILENAME name)
  list(JOIN ARGN "|" tests)
  cmutate_add_subject(${name} FILES "${folder}" TESTS "^(${tests})_test$" MIN_SCORE 85)
endfunction()

foreach(name cluster execution exemptions history lexical model operators pipeline process report runtime sandbox
             schemata scope selection support tokens)
  cmutate_own_subject(engine/${name} ${name})
endforeach()
cmutate_own_subject(engine/analysis analysis operators)

cmutate_own_subject(adapters/cmake cmake_adapter)
cmutate_own_subject(adapters/coverage coverage)
cmutate_own_subject(adapters/ctest ctest_adapter)
cmutate_own_subject(adapters/frameworks frameworks)
cmutate_own_subject(adapters/git git)
