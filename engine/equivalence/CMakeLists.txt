cmutate_component(equivalence
  SOURCES equivalents.cpp object_code.cpp
  PUBLIC cmutate_results
  PRIVATE nlohmann_json::nlohmann_json)
