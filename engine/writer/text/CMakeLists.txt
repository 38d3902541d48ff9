cmutate_component(test_text
  SOURCES call_text.cpp case_text.cpp check_text.cpp counting_allocator.cpp driver_text.cpp exception_text.cpp fixtures.cpp literals.cpp
          own_checks.cpp scenario_text.cpp test_layout.cpp test_text.cpp variable_names.cpp
  PUBLIC cmutate_operators cmutate_report cmutate_test_naming
  PRIVATE cmutate_lexical cmutate_tokens llvm::LLVM)
