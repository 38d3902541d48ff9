// The only file that sees CLI11, which is slow to compile.
#include "plugin/cli/command_line.hpp"

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/core.h>

namespace cmutate {
namespace {

void declare_options(CLI::App& parser, const std::vector<Option>& options) {
  for (const Option& option : options) {
    if (option.placeholder.empty())
      parser.add_flag(option.names, option.help)->disable_flag_override();
    else if (option.placeholder.starts_with('['))
      parser.add_flag(option.names, option.help);
    else
      parser.add_option(option.names, option.help)->type_name(option.placeholder)->take_all();
  }
}

std::string usage_cure(const CliCommand& command) {
  return fmt::format("`cmutate {} --help` shows how to call it.", command.name);
}

Error unknown_option(const CliCommand& command, const std::string& word) {
  std::vector<std::string> names;
  for (const Option& option : options_of(command)) names.push_back(option.name());
  const std::string name = word.substr(0, word.find('='));
  const std::vector<std::string> near =
      name.starts_with("--") ? near_matches(name, names) : std::vector<std::string>{};
  return Error(fmt::format("`cmutate {}` has no option {}", command.name, name),
               suggesting(near, usage_cure(command)));
}

void check_operands(const CliCommand& command, const std::vector<std::string>& operands) {
  if (operands.size() < command.operands.least)
    throw Error(fmt::format("`cmutate {}` needs {}", command.name, command.operands.usage),
                usage_cure(command));
  if (operands.size() > command.operands.most)
    throw Error(
        fmt::format("`cmutate {}` does not expect `{}`", command.name, operands[command.operands.most]),
        usage_cure(command));
}

} // namespace

Arguments parse_arguments(const CliCommand& command, std::span<const std::string> words) {
  const auto separator = std::ranges::find(words, "--");
  const std::vector<Option> options = options_of(command);
  CLI::App parser;
  parser.allow_extras();
  declare_options(parser, options);
  try {
    parser.parse(std::vector<std::string>(std::make_reverse_iterator(separator), words.rend()));
  } catch (const CLI::CallForHelp&) {
    return {.wants_help = true};
  } catch (const CLI::ParseError& error) {
    // Only the last word can lack its value, for which CLI11 says "--jobs: 1 required N missing".
    const bool lacks_value = std::string_view(error.what()).ends_with(" missing");
    throw Error(lacks_value ? *(separator - 1) + " needs a value" : error.what(), usage_cure(command));
  }

  Arguments arguments{.operands = parser.remaining()};
  for (const std::string& word : arguments.operands)
    if (word.starts_with('-')) throw unknown_option(command, word);
  if (separator != words.end())
    arguments.operands.insert(arguments.operands.end(), separator + 1, words.end());
  check_operands(command, arguments.operands);
  for (const Option& option : options) {
    const CLI::Option& parsed = *parser.get_option(option.name());
    if (parsed.count() == 0) continue;
    const std::vector<std::string> values =
        option.placeholder.empty() ? std::vector<std::string>{} : parsed.results();
    arguments.options[option.name()] = values;
    if (option.is_setting) arguments.settings[option.name()] = values;
  }
  return arguments;
}

} // namespace cmutate
