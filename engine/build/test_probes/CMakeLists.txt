cmutate_component(test_probes
  SOURCES case_functions.cpp failure_records.cpp test_probes.cpp
  PUBLIC cmutate_ports cmutate_tokens
  PRIVATE cmutate_process cmutate_scope nlohmann_json::nlohmann_json)
