cmutate_test(operators
  SOURCES catalogue_test.cpp exempting_rules_test.cpp language_test.cpp library_test.cpp light_test.cpp
          tables_test.cpp
  LIBRARIES cmutate_operators cmutate_test_laboratory)
