add_subdirectory(mcp)
add_subdirectory(settings)
add_subdirectory(cli)
add_subdirectory(reference)
