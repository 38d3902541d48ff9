add_subdirectory(cmake)
add_subdirectory(cli)
