#include "plugin/cli/help.hpp"

#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cmutate {
namespace {

constexpr std::size_t help_width = 80;
constexpr std::size_t command_column = 17;
constexpr std::size_t option_column = 26;

/// Wraps a text, and indents its further lines to this column.
std::string wrapped(std::string_view text, std::size_t column = 0) {
  std::string lines;
  std::size_t used = column;
  for (const std::string_view word : split(text, ' ')) {
    if (used > column) {
      const bool fits = used + 1 + word.size() <= help_width;
      lines += fits ? " " : "\n" + std::string(column, ' ');
      used = fits ? used + 1 : column;
    }
    lines += word;
    used += word.size();
  }
  return lines + "\n";
}

std::string entry_lines(std::string_view title, const std::vector<HelpEntry>& entries, std::size_t column) {
  if (entries.empty()) return "";
  std::string text = fmt::format("\n{}:\n", title);
  for (const HelpEntry& entry : entries) {
    std::string term = "  " + entry.term;
    term +=
        term.size() + 2 > column ? "\n" + std::string(column, ' ') : std::string(column - term.size(), ' ');
    text += term + wrapped(entry.meaning, column);
  }
  return text;
}

std::string example_lines(const std::vector<std::string>& examples) {
  if (examples.empty()) return "";
  return fmt::format("\nExamples:\n  {}\n", join(examples, "\n  "));
}

/// Moves those of `entries` that are among `group` into a list of their own.
std::vector<HelpEntry> take_entries(std::vector<HelpEntry>& entries, const std::vector<HelpEntry>& group) {
  std::vector<HelpEntry> taken;
  for (const HelpEntry& entry : group)
    if (std::erase(entries, entry) > 0) taken.push_back(entry);
  return taken;
}

} // namespace

std::string usage_of(const CliCommand& command) {
  return std::string(trim(fmt::format("cmutate {} [OPTION...] {}", command.name, command.operands.usage)));
}

std::vector<HelpEntry> help_entries(const std::vector<Option>& options) {
  std::vector<HelpEntry> entries;
  for (const Option& option : options) {
    const bool stands_apart = !option.placeholder.empty() && !option.placeholder.starts_with('[');
    entries.push_back(
        {replace_all(option.names, ",", ", ") + (stands_apart ? " " : "") + option.placeholder, option.help});
  }
  return entries;
}

std::vector<HelpEntry> help_entries(const std::vector<CliCommand>& commands) {
  std::vector<HelpEntry> entries(commands.size());
  std::ranges::transform(commands, entries.begin(),
                         [](const CliCommand& command) { return HelpEntry{command.name, command.summary}; });
  return entries;
}

std::vector<std::string> first_examples() {
  return {"cmutate run -B build              # the whole project",
          "cmutate run src/cart.cpp:10-40    # some lines",
          "cmutate run --since origin/main   # what a branch changed",
          "cmutate show 3fa9c1               # one survivor"};
}

std::string general_help(const std::vector<CliCommand>& commands) {
  return fmt::format("{}.\n\nUsage: cmutate COMMAND [OPTION...]\n{}{}\n"
                     "`cmutate COMMAND --help` shows a command's options; see also `man cmutate`.\n",
                     product_summary, entry_lines("Commands", help_entries(commands), command_column),
                     example_lines(first_examples()));
}

std::string help_of_family(const std::vector<CliCommand>& family) {
  std::vector<std::string> examples;
  for (const CliCommand& command : family)
    examples.insert(examples.end(), command.examples.begin(), command.examples.end());
  return "Usage: cmutate COMMAND [OPTION...]\n" +
         entry_lines("Commands", help_entries(family), command_column) + example_lines(examples);
}

std::string help_of(const CliCommand& command) {
  std::vector<HelpEntry> own = help_entries(options_of(command));
  const std::vector<HelpEntry> project = take_entries(own, help_entries(project_options()));
  const std::vector<HelpEntry> output = take_entries(own, help_entries(output_options()));
  return fmt::format("{}\nUsage: {}\n", wrapped(command.summary + "."), usage_of(command)) +
         (command.details.empty() ? "" : "\n" + wrapped(command.details)) +
         entry_lines("Options", own, option_column) + entry_lines("Project options", project, option_column) +
         entry_lines("Output options", output, option_column) + example_lines(command.examples);
}

} // namespace cmutate
