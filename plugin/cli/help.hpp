#pragma once

#include "plugin/cli/command.hpp"

// The descriptions of the commands, for `--help` and for the manual.
namespace cmutate {

struct HelpEntry {
  std::string term;
  std::string meaning;
  bool operator==(const HelpEntry&) const = default;
};

inline constexpr std::string_view product_summary =
    "Mutation testing for C and C++ projects built with CMake";

/// "cmutate show [OPTION...] ID".
std::string usage_of(const CliCommand& command);

std::vector<HelpEntry> help_entries(const std::vector<Option>& options);
std::vector<HelpEntry> help_entries(const std::vector<CliCommand>& commands);

/// The first steps, for someone who has not used the program yet.
std::vector<std::string> first_examples();

std::string general_help(const std::vector<CliCommand>& commands);
std::string help_of_family(const std::vector<CliCommand>& family);
std::string help_of(const CliCommand& command);

} // namespace cmutate
