cmutate_component(test_text
  SOURCES behaviour.cpp call_text.cpp check_text.cpp counting_allocator.cpp describe_effects.cpp
          describe_inputs.cpp driver_text.cpp fixtures.cpp identifiers.cpp
          input_words.cpp literals.cpp object_words.cpp own_checks.cpp scenario_text.cpp test_layout.cpp
          test_name.cpp test_text.cpp text_words.cpp variable_names.cpp
  PUBLIC cmutate_calls cmutate_operators cmutate_report
  PRIVATE cmutate_lexical cmutate_tokens llvm::LLVM)
