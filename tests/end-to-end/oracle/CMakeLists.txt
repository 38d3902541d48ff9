cmutate_test(oracle SOURCES oracle_test.cpp LIBRARIES cmutate_end_to_end_test_support
             LONG */two_configs_shared */lambdas_and_scopes */operand_types)
