#pragma once

#include "plugin/cli/command.hpp"

#include <span>
#include <string>
#include <vector>

namespace cmutate {

struct Arguments {
  GivenOptions options;
  /// The given options that change a setting.
  GivenOptions settings;
  std::vector<std::string> operands;
  bool wants_help = false;
};

/// Reads the words that follow a command's name. Throws an `Error` for any that the command does not take.
Arguments parse_arguments(const CliCommand& command, std::span<const std::string> words);

} // namespace cmutate
