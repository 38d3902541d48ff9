cmutate_component(test_support SOURCES scratch.cpp PUBLIC cmutate_process GTest::gmock)
target_compile_definitions(cmutate_test_support PRIVATE CMUTATE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# It has a command of its own, since as a target it would get a second runtime when CMutate mutates itself.
set(runtime "${PROJECT_SOURCE_DIR}/engine/build/runtime")
set(probe "${PROJECT_BINARY_DIR}/tests/probe")
set(runtime_sources "${runtime}/runtime.c" "${runtime}/fork_server.c" "${runtime}/tracing.c")
set(compile "${CMAKE_C_COMPILER}" -w -I "${runtime}" -I "${runtime}/../../os/linux")
add_custom_command(OUTPUT "${probe}" "${probe}.so"
  COMMAND ${compile} -shared -fPIC ${runtime_sources} -o "${probe}.so" -ldl -pthread
  COMMAND ${compile} "${CMAKE_CURRENT_SOURCE_DIR}/probe.c" "${probe}.so" -o "${probe}"
  DEPENDS probe.c ${runtime_sources} "${runtime}/probes.h" "${runtime}/../../os/linux/probe_layout.h"
  VERBATIM)
add_custom_target(cmutate_test_probe DEPENDS "${probe}")
add_dependencies(cmutate_test_support cmutate_test_probe)

add_executable(cmutate_test_actor actor.c)
cmutate_common_settings(cmutate_test_actor)
target_link_libraries(cmutate_test_actor PRIVATE rt)
set_target_properties(cmutate_test_actor PROPERTIES OUTPUT_NAME actor UNITY_BUILD OFF
                                                    RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/tests>")
add_dependencies(cmutate_test_support cmutate_test_actor)
