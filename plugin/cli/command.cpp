#include "plugin/cli/command.hpp"

#include "engine/support/text.hpp"

namespace cmutate {

const CliCommand* find_command(const std::vector<CliCommand>& commands, std::span<const std::string> words) {
  for (const CliCommand& command : commands)
    if (words.size() >= command.name_words() && join(words.first(command.name_words()), " ") == command.name)
      return &command;
  return nullptr;
}

std::vector<CliCommand> commands_under(std::vector<CliCommand> commands, const std::string& word) {
  std::erase_if(commands, [&](const CliCommand& command) { return !command.name.starts_with(word + " "); });
  return commands;
}

std::vector<Option> options_of(const CliCommand& command) {
  std::vector<Option> options;
  for (const std::vector<Option>& group : command.option_groups)
    options.insert(options.end(), group.begin(), group.end());
  for (const Option& option : output_options()) options.push_back(option);
  return options;
}

} // namespace cmutate
