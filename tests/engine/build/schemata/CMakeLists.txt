cmutate_test(schemata
  SOURCES faithfulness_test.cpp growth_test.cpp rewriter_test.cpp schemata_test.cpp slots_test.cpp
  LIBRARIES cmutate_test_snippets
  SLOW *SwitchedMutantsActAsRealEdits* *Withdrawal.* Prelude.* Counters.* Infection.* Gates.* Growth.* TwoFiles.*)
