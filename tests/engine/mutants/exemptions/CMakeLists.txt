cmutate_test(exemptions SOURCES directives_test.cpp ignore_patterns_test.cpp
             LIBRARIES cmutate_exemptions cmutate_test_snippets rapidcheck)
