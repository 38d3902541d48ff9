# Each file in these folders is one operator.
file(GLOB units CONFIGURE_DEPENDS light/*.cpp language/*.cpp library/*.cpp)
cmutate_component(operators
  SOURCES catalogue.cpp dead_values.cpp edits.cpp equivalence.cpp flow.cpp grouping.cpp idle_checks.cpp
          library_call.cpp noise.cpp noise_names.cpp promotion.cpp purity.cpp results.cpp string_switch.cpp syntax.cpp
          type_values.cpp usage.cpp ${units}
  PUBLIC cmutate_model
  PRIVATE cmutate_tokens)
