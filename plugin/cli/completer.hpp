#pragma once

#include "plugin/cli/command.hpp"

// The scripts in `shells` know no command or option. At each Tab they ask the program, so that one set of
// rules serves every shell and a saved script never goes stale.
namespace cmutate {

/// The scripts call `cmutate __complete WORD...`, with the words up to the cursor. The last may be empty.
inline constexpr std::string_view completion_request = "__complete";

/// The first line tells which paths the shell should offer: `files`, `folders` or `none`. Each further line
/// is a word to put in the last one's place, a tab, and its meaning if it has one.
std::string completion_answer(const std::vector<CliCommand>& commands, std::span<const std::string> words);

} // namespace cmutate
