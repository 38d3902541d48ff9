#pragma once

#include "engine/model/changed_files.hpp"

namespace cmutate {

/// What differs from the merge base of HEAD and `revision`, in submodules too. Uncommitted changes count, and
/// so do untracked files that git does not ignore, outside build folders. It writes nothing to the
/// repository.
ChangedFiles changed_files_since(const std::string& revision, const Path& source_root);

} // namespace cmutate
