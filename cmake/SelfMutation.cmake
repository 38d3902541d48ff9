# CMutate mutates itself through its own module, with the program of this build; see docs/architecture.md.
set_property(GLOBAL PROPERTY CMUTATE_PROGRAM "${PROJECT_BINARY_DIR}/bin/cmutate")
set_property(GLOBAL PROPERTY CMUTATE_PROGRAM_TARGET cmutate)
include(plugin/cmake/CMutate.cmake)

# cmutate_own_subject(<folder> <test>...): the code in <folder> is tested by the programs <test>_test.
function(cmutate_own_subject folder)
  cmake_path(GET folder FILENAME name)
  list(JOIN ARGN "|" tests)
  cmutate_add_subject(${name} FILES "${folder}" TESTS "^(${tests})_test$" MIN_SCORE 85)
endfunction()

foreach(folder build/runtime build/schemata distribute execute gaps model mutants/exemptions
               mutants/operators mutants/scope report sandbox select/choice select/lexical support tokens)
  cmake_path(GET folder FILENAME name)
  cmutate_own_subject(engine/${folder} ${name})
endforeach()
foreach(folder build/single build/test_probes build/tree equivalence mutants/inventory plan run)
  cmutate_own_subject(engine/${folder} run)
endforeach()
cmutate_own_subject(engine/baseline execute run)
cmutate_own_subject(engine/reuse reuse_rules run)
cmutate_own_subject(engine/store store run)
cmutate_own_subject(engine/mutants/analysis analysis operators)
cmutate_own_subject(engine/os/linux process sandbox)

cmutate_own_subject(adapters/cmake cmake_adapter)
cmutate_own_subject(adapters/coverage coverage)
cmutate_own_subject(adapters/ctest ctest_adapter)
cmutate_own_subject(adapters/frameworks frameworks)
cmutate_own_subject(adapters/git git)
