# From the bottom up: a folder uses only those before it. docs/architecture.md says what each is for.
foreach(folder
    support model tokens diff ports os/linux sandbox
    mutants/operators mutants/analysis mutants/exemptions mutants/scope
    select/lexical select/choice gaps report store execute
    build/runtime build/schemata build/tree mutants/inventory build/test_probes build/single
    reuse baseline plan distribute equivalence explain run writer)
  add_subdirectory(${folder})
endforeach()
