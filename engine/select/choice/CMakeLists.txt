cmutate_component(choice SOURCES batches.cpp choose_tests.cpp line_map.cpp probe_map.cpp PUBLIC cmutate_ports
                  PRIVATE cmutate_tokens)
