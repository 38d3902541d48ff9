cmutate_component(selection SOURCES batches.cpp line_map.cpp probe_map.cpp PUBLIC cmutate_ports)
