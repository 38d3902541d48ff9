cmutate_test(schemata
  SOURCES diagnostics_test.cpp faithfulness_test.cpp rewriter_test.cpp schemata_test.cpp slots_test.cpp
  LIBRARIES cmutate_test_laboratory
  SLOW *SwitchedMutantsActAsRealEdits* *Withdrawal.* Prelude.* Counters.* Infection.* Gates.* TwoFiles.*)
