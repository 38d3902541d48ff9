cmake_minimum_required(VERSION 3.20)
project(thermostat C)
enable_testing()

add_library(thermostat src/thermostat.c)
target_include_directories(thermostat PUBLIC src)

add_executable(thermostat_test tests/thermostat_test.c src/startup.c)
target_link_libraries(thermostat_test thermostat)
target_link_options(thermostat_test PRIVATE -T${PROJECT_SOURCE_DIR}/board.ld -nostartfiles --specs=rdimon.specs)
add_test(NAME thermostat COMMAND thermostat_test)
