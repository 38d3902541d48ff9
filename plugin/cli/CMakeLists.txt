add_subdirectory(verification)

cmutate_component(cli SOURCES
  command.cpp completer.cpp help.cpp
  command_line.cpp commands.cpp invocation.cpp open_project.cpp output.cpp shared_options.cpp
  complete_scope.cpp named_gaps.cpp record_output.cpp results_output.cpp stored_report.cpp

  clean.cpp
  compare.cpp
  completion.cpp
  doctor.cpp
  enable.cpp
  gaps.cpp
  history.cpp
  init.cpp
  mcp.cpp
  merge.cpp
  operator_list.cpp
  report.cpp
  run.cpp
  show.cpp
  slurm_task.cpp
  subjects.cpp
  tests.cpp
  try.cpp
  verify.cpp
  version.cpp
  write_tests.cpp
)
target_link_libraries(cmutate_cli PUBLIC
  cmutate_distribute
  cmutate_cmake
  cmutate_coverage
  cmutate_ctest
  cmutate_dashboard
  cmutate_frameworks
  cmutate_git
  cmutate_mcp
  cmutate_operators
  cmutate_run
  cmutate_process
  cmutate_report
  cmutate_scope
  cmutate_settings
  cmutate_slurm
  cmutate_verification
  cmutate_writer
  CLI11::CLI11 nlohmann_json::nlohmann_json
)
foreach(shell bash zsh fish)
  cmutate_embed(cmutate_cli ${shell}_completion shells/completion.${shell})
endforeach()

add_executable(cmutate main.cpp)
cmutate_common_settings(cmutate)
target_link_libraries(cmutate PRIVATE cmutate_cli)
set_target_properties(cmutate PROPERTIES RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/bin>")
