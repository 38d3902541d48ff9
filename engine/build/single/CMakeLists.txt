cmutate_component(single_build
  SOURCES capacity.cpp shard_needs.cpp single_build.cpp
  PUBLIC cmutate_build_tree cmutate_inventory cmutate_schemata
  PRIVATE nlohmann_json::nlohmann_json)
