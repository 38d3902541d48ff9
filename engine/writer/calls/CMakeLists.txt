cmutate_component(calls
  SOURCES api.cpp loop.cpp messages.cpp roles.cpp scenario.cpp text_shape.cpp
  PUBLIC cmutate_process_shared
  PRIVATE cmutate_support)
