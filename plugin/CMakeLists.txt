add_subdirectory(cmake)
add_subdirectory(settings)
add_subdirectory(cli)
