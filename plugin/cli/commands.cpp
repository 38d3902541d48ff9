#include "plugin/cli/command.hpp"

namespace cmutate {

CliCommand doctor_command();
CliCommand enable_command();
CliCommand init_command();
CliCommand operator_list_command();
CliCommand run_command();
CliCommand show_command();
CliCommand subjects_command();
CliCommand tests_command();
CliCommand verify_command();
CliCommand version_command();

std::vector<CliCommand> all_commands() {
  // clang-format off
  return {
      run_command(),
      show_command(),
      verify_command(),
      subjects_command(),
      tests_command(),
      operator_list_command(),
      init_command(),
      enable_command(),
      doctor_command(),
      version_command(),
  };
  // clang-format on
}

} // namespace cmutate
