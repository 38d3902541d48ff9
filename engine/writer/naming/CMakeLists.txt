cmutate_component(test_naming
  SOURCES accidents.cpp behaviour.cpp case_selection.cpp describe_effects.cpp describe_inputs.cpp document_words.cpp identifiers.cpp
          input_words.cpp object_words.cpp test_name.cpp text_words.cpp vagueness.cpp
  PUBLIC cmutate_calls cmutate_support
  PRIVATE llvm::LLVM)
