# The interfaces through which the engine sees outside tools. Adapters implement them.
add_library(cmutate_ports INTERFACE)
target_link_libraries(cmutate_ports INTERFACE cmutate_model)
