cmutate_component(equivalence
  SOURCES equivalents.cpp object_code.cpp
  PUBLIC cmutate_single_build
  PRIVATE nlohmann_json::nlohmann_json)
