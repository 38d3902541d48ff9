#pragma once

#include "engine/model/command.hpp"

namespace cmutate {

/// For the repository around this folder, whatever the environment says.
Command git_command(const Path& folder, std::vector<std::string> arguments);

/// The first line that it prints; nothing if it fails, or there is no git.
std::optional<std::string> git_answer(const Path& folder, std::vector<std::string> arguments);

} // namespace cmutate
