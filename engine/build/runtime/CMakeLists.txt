cmutate_component(runtime SOURCES build_log.cpp build_record.cpp runtime_library.cpp
  PUBLIC cmutate_model cmutate_ports PRIVATE cmutate_process nlohmann_json::nlohmann_json)
cmutate_embed(cmutate_runtime runtime_probe_layout ../../os/linux/probe_layout.h)
cmutate_embed(cmutate_runtime runtime_probes probes.h)
cmutate_embed(cmutate_runtime runtime_core runtime.c)
cmutate_embed(cmutate_runtime runtime_bare_metal bare_metal.c)
cmutate_embed(cmutate_runtime runtime_fork_server fork_server.c)
cmutate_embed(cmutate_runtime runtime_hang_proof hang_proof.c)
cmutate_embed(cmutate_runtime runtime_loader_hooks loader_hooks.c)
cmutate_embed(cmutate_runtime runtime_test_probes test_probes.c)
cmutate_embed(cmutate_runtime runtime_trace_layout ../../os/linux/trace_layout.h)
cmutate_embed(cmutate_runtime runtime_tracing tracing.c)
cmutate_embed(cmutate_runtime runtime_no_tracing no_tracing.h)
cmutate_embed(cmutate_runtime runtime_variable_report ../../os/linux/variable_report.h)
cmutate_embed(cmutate_runtime runtime_variables variables.c)
cmutate_embed(cmutate_runtime runtime_variable_versions variables.map)

# The project's compiler builds these at run time. This target holds them to our warnings and linters,
# but for bare_metal.c, which only an Arm compiler takes.
add_library(cmutate_runtime_check OBJECT runtime.c fork_server.c hang_proof.c loader_hooks.c test_probes.c tracing.c
            variables.c)
cmutate_common_settings(cmutate_runtime_check)
target_compile_options(cmutate_runtime_check PRIVATE -Wno-prio-ctor-dtor -Wno-unknown-warning-option)
set_target_properties(cmutate_runtime_check PROPERTIES UNITY_BUILD OFF)
target_include_directories(cmutate_runtime_check PRIVATE ../../os/linux)
