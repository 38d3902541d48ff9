add_subdirectory(verification)

add_executable(cmutate
  command_line.cpp commands.cpp invocation.cpp main.cpp open_project.cpp output.cpp shared_options.cpp
  complete_scope.cpp record_output.cpp results_output.cpp stored_report.cpp

  clean.cpp
  compare.cpp
  doctor.cpp
  enable.cpp
  history.cpp
  init.cpp
  operator_list.cpp
  report.cpp
  run.cpp
  show.cpp
  subjects.cpp
  tests.cpp
  try.cpp
  verify.cpp
  version.cpp
)
cmutate_common_settings(cmutate)
target_link_libraries(cmutate PRIVATE
  cmutate_cmake
  cmutate_coverage
  cmutate_ctest
  cmutate_frameworks
  cmutate_git
  cmutate_operators
  cmutate_pipeline
  cmutate_process
  cmutate_report
  cmutate_scope
  cmutate_settings
  cmutate_verification
  CLI11::CLI11 nlohmann_json::nlohmann_json
)
set_target_properties(cmutate PROPERTIES RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/bin>")
