#pragma once

#include "engine/model/command.hpp"

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Reading and writing the command lines of test programs.
namespace cmutate {

/// The arguments after the program.
std::span<const std::string> arguments_of(const Command& command);

/// The value that the command's process would see.
std::optional<std::string> variable_of(const Command& command, const std::string& name);

Command with_arguments(Command command, std::initializer_list<std::string> more);

/// The name that a filter matches literally. Empty if the filter is empty or has an unescaped `special`
/// character.
std::optional<std::string> literal_name(std::string_view filter, std::string_view special);

/// True if `word` is in the space-separated list `words`.
bool is_one_of(std::string_view word, std::string_view words);

/// The options with which a test can still be split into cases. Each list is space-separated.
struct KnownOptions {
  /// Options that are passed on to every run of cases.
  std::string_view kept_flags;
  std::string_view kept_with_value;
  /// Options for the output format, which CMutate sets itself.
  std::string_view dropped_flags;
  std::string_view dropped_with_value;
  /// Options that choose cases.
  std::string_view filters_with_value;
};

struct SortedArguments {
  /// The program, with the options that are kept.
  Command command;
  /// What chooses the cases: the filter options with their values, and the arguments that are no options.
  std::vector<std::string> filters;
  /// False if there is an unknown option. Unknown options are kept in `command`.
  bool understood = true;
};

/// A value follows its option after `=`, or as the next argument. Arguments from `--` on are left out.
SortedArguments sort_arguments(const Command& test, const KnownOptions& known);

} // namespace cmutate
