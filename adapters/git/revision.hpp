#pragma once

#include "engine/model/command.hpp"
#include "engine/support/files.hpp"

// Asks git about the repository that holds the sources.
namespace cmutate {

/// A git command for the repository that contains `folder`, whatever the environment says.
Command git_command(const Path& folder, std::vector<std::string> arguments);

/// The first line of git's output; nothing if git fails or is missing.
std::optional<std::string> git_answer(const Path& folder, std::vector<std::string> arguments);

/// The commit that is checked out; empty outside a repository, or without git.
std::string current_commit(const Path& source_root);

/// The current branch; empty where `current_commit` is, and if HEAD is detached.
std::string current_branch(const Path& source_root);

} // namespace cmutate
