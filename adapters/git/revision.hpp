#pragma once

#include "engine/support/files.hpp"

namespace cmutate {

/// The commit that is checked out; empty outside a repository, or without git.
std::string current_commit(const Path& source_root);

/// Likewise, and also empty if HEAD is detached.
std::string current_branch(const Path& source_root);

} // namespace cmutate
