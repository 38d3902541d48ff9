cmutate_test(operators
  SOURCES calls_test.cpp catalogue_test.cpp exempting_rules_test.cpp exemptions_test.cpp expressions_test.cpp
          hints_test.cpp language_test.cpp library_test.cpp light_test.cpp standard_calls_test.cpp statements_test.cpp
          tables_test.cpp
  LIBRARIES cmutate_operators cmutate_test_snippets
  SLOW "*.EachMakesMutantsThatBehaveDifferently" "LibraryOperators.*" "Equivalence.WhatTheRulesProve*")
