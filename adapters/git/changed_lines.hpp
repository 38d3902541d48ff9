#pragma once

#include "engine/model/settings.hpp"

#include <map>

namespace cmutate {

using ChangedLines = std::map<std::string, std::vector<LineRange>>;

/// The lines that a git patch adds or changes, keyed by new path. The patch must have no context lines.
ChangedLines read_patch(std::string_view patch);

/// The lines that were added or changed since the merge base of HEAD and `revision`, uncommitted and
/// untracked ones included, by the files' paths relative to `source_root`. It writes nothing to the
/// repository.
ChangedLines changed_lines_since(const std::string& revision, const Path& source_root);

} // namespace cmutate
