#include "plugin/cli/command.hpp"

namespace cmutate {

CliCommand clean_command();
CliCommand compare_command();
CliCommand completion_command();
CliCommand doctor_command();
CliCommand enable_command();
CliCommand gaps_command();
CliCommand history_gc_command();
CliCommand history_list_command();
CliCommand history_show_command();
CliCommand init_command();
CliCommand mcp_command();
CliCommand merge_command();
CliCommand operator_list_command();
CliCommand report_command();
CliCommand run_command();
CliCommand show_command();
CliCommand slurm_task_command();
CliCommand subjects_command();
CliCommand tests_command();
CliCommand try_command();
CliCommand verify_command();
CliCommand version_command();
CliCommand write_tests_command();

std::vector<CliCommand> all_commands() {
  // clang-format off
  return {
      run_command(),
      gaps_command(),
      write_tests_command(),
      show_command(),
      try_command(),
      verify_command(),
      subjects_command(),
      tests_command(),
      operator_list_command(),
      report_command(),
      merge_command(),
      history_list_command(),
      history_show_command(),
      history_gc_command(),
      compare_command(),
      init_command(),
      enable_command(),
      clean_command(),
      doctor_command(),
      completion_command(),
      mcp_command(),
      version_command(),
  };
  // clang-format on
}

std::vector<CliCommand> internal_commands() {
  return {slurm_task_command()};
}

} // namespace cmutate
