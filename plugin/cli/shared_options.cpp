#include "plugin/cli/command.hpp"
#include "plugin/settings/layered_settings.hpp"

#include <algorithm>

namespace cmutate {

std::vector<Option> output_options() {
  return {
      {"--format", "text|json", "With json, standard output holds only JSON, errors included"},
      {"-q,--quiet", "", "Print only results, warnings and errors"},
      {"-v,--verbose", "", "Also print every survivor, and details of the work"},
      {"--no-progress", "", "Show no progress"},
      {"--progress-file", "FILE", "Also append the progress to this file, as lines of JSON"},
  };
}

std::vector<Option> project_options() {
  std::vector<Option> options = {
      {"-B,--build", "DIR",
       "The CMake build folder (default: the current folder if it is one, else the one that a preset has "
       "configured, else build)"},
      {"--config", "NAME", "The configuration to build and test, as for `ctest -C`"},
      {"--preset", "NAME",
       "The CMake preset, of any kind, that names and configures the build folder; none to use no preset"},
      {"--build-preset", "NAME", "The build preset whose environment builds get, or none"},
      {"--test-preset", "NAME",
       "The test preset that chooses the tests and gives them their environment, or none"},
      {"-D", "NAME=VALUE", "A cache entry to configure with"},
      {"--test-command", "COMMAND",
       "A test for a project without add_test: a target, a program or a line for the shell, run in the build "
       "folder"},
      {"--config-file", "FILE",
       "The settings file (default: .cmutate.yml or .cmutate.yaml at the source root)"},
  };
  for (const Option& option : setting_options())
    if (option.name() == "--reports-dir") options.push_back(option);
  return options;
}

std::vector<Option> run_options() {
  std::vector<Option> options = setting_options();
  std::erase_if(options, [](const Option& option) { return option.name() == "--reports-dir"; });
  return options;
}

std::vector<Option> run_options(const std::vector<std::string>& names) {
  std::vector<Option> options = run_options();
  std::erase_if(options, [&](const Option& option) { return std::ranges::count(names, option.name()) == 0; });
  return options;
}

} // namespace cmutate
