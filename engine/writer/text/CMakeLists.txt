cmutate_component(test_text
  SOURCES call_text.cpp check_text.cpp counting_allocator.cpp driver_text.cpp literals.cpp own_checks.cpp scenario_text.cpp test_layout.cpp
          test_name.cpp test_text.cpp
  PUBLIC cmutate_calls cmutate_operators cmutate_report
  PRIVATE cmutate_lexical cmutate_tokens)
