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

/// The one name that a filter spells, or nothing if it is empty or has a `special` character unescaped.
std::optional<std::string> literal_name(std::string_view filter, std::string_view special);

/// Whether it is one of the words, which have a space between them.
bool is_one_of(std::string_view word, std::string_view words);

/// The options of a framework that allow its cases to be run apart, each list with spaces between its words.
struct KnownOptions {
  /// They apply to a part as to the whole.
  std::string_view kept_flags;
  std::string_view kept_with_value;
  /// They only shape the report, which CMutate chooses itself.
  std::string_view dropped_flags;
  std::string_view dropped_with_value;
  /// They choose cases.
  std::string_view filters_with_value;
};

struct SortedArguments {
  /// The program, with the options that are kept.
  Command command;
  /// What chooses the cases: the filter options with their values, and the arguments that are no options.
  std::vector<std::string> filters;
  /// Whether it has no option but the known ones. The others are kept.
  bool understood = true;
};

/// A value follows its option after `=`, or as the next argument. All from `--` on is left out.
SortedArguments sort_arguments(const Command& test, const KnownOptions& known);

} // namespace cmutate
