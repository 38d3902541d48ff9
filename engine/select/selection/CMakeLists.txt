cmutate_component(selection SOURCES batches.cpp line_map.cpp probe_map.cpp suite_units.cpp widest_filter.cpp
                  PUBLIC cmutate_ports)
