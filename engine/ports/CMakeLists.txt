# The interfaces through which the engine sees outside tools. Adapters implement them.
add_library(cmutate_ports INTERFACE)
cmutate_share_headers(cmutate_ports INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(cmutate_ports INTERFACE cmutate_model)
