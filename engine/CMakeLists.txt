# From the bottom up: a folder uses only those before it. docs/architecture.md says what each is for.
foreach(folder
    support model tokens ports os/linux sandbox
    mutants/operators mutants/analysis mutants/exemptions mutants/scope
    select/lexical select/selection report store/history
    build/runtime build/schemata execute baseline distribute
    build/tree mutants/inventory build/single reuse plan store/results equivalence run)
  add_subdirectory(${folder})
endforeach()
