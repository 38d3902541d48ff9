cmutate_component(operators
  SOURCES catalogue.cpp edits.cpp noise.cpp purity.cpp syntax.cpp type_values.cpp
          light/arithmetic.cpp
          light/relational_boundary.cpp
          light/relational_negation.cpp
          light/equality.cpp
          light/logical.cpp
          light/boolean_literal.cpp
          light/negation_removal.cpp
          light/condition_constant.cpp
          light/increment.cpp
          light/string_literal.cpp
          light/return_value.cpp
          light/void_call_removal.cpp
  PUBLIC cmutate_model)
