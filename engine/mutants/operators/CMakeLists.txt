file(GLOB families CONFIGURE_DEPENDS families/*.cpp)
cmutate_component(operators
  SOURCES catalogue.cpp common_edits.cpp edits.cpp equivalence.cpp expressions.cpp flow.cpp known_order.cpp
          library_call.cpp noise.cpp noise_names.cpp precedence.cpp syntax.cpp type_values.cpp ${families}
  PUBLIC cmutate_model
  PRIVATE cmutate_tokens)
