#pragma once

#include "plugin/settings/option.hpp"

#include <cstddef>
#include <limits>
#include <span>
#include <string>
#include <vector>

namespace cmutate {

class Invocation;

/// A command's operands: the words that are not options, and all words after `--`.
struct Operands {
  static constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();

  /// For the help: "[SCOPE...]", "ID".
  std::string usage;
  std::size_t least = 0;
  std::size_t most = 0;
};

/// A command of `cmutate`. Each has a file of its own, and a line in `commands.cpp`.
struct CliCommand {
  /// One word or two: "run", "operator list".
  std::string name;
  std::string summary;
  Operands operands;
  /// Every command also takes `output_options()`.
  std::vector<std::vector<Option>> option_groups;
  /// Returns the exit code.
  int (*action)(Invocation&) = nullptr;
  /// Whole command lines, for the help.
  std::vector<std::string> examples;
  /// For the help, where the summary leaves something open: whole sentences, with code between backticks.
  std::string details;

  std::size_t name_words() const { return name.find(' ') == std::string::npos ? 1 : 2; }
};

/// The commands that users call, in the order in which the help lists them.
std::vector<CliCommand> all_commands();

/// The commands that only CMutate itself calls. Help, completion and the manual leave them out.
std::vector<CliCommand> internal_commands();

/// The command whose name these words begin with, or null.
const CliCommand* find_command(const std::vector<CliCommand>& commands, std::span<const std::string> words);

/// The commands of two words whose first is this one, as `history list` is under `history`.
std::vector<CliCommand> commands_under(std::vector<CliCommand> commands, const std::string& word);

/// Every option of the command, with `output_options()` last.
std::vector<Option> options_of(const CliCommand& command);

/// `--format`, `-q`, `-v`, `--no-progress` and `--progress-file`.
std::vector<Option> output_options();

/// `-B`, `--config`, the presets, `-D`, `--config-file` and `--reports-dir`.
std::vector<Option> project_options();

/// The options of `run` that set settings; `--reports-dir` is among `project_options()` instead.
std::vector<Option> run_options();

/// The options of `run` that have these names, such as "--jobs".
std::vector<Option> run_options(const std::vector<std::string>& names);

} // namespace cmutate
