#pragma once

#include "engine/model/settings.hpp"

namespace cmutate {

/// The lines that were added or changed since the merge base of HEAD and `revision`, uncommitted and
/// untracked ones included, by the files' paths relative to `source_root`. It writes nothing to the
/// repository.
std::map<std::string, std::vector<LineRange>> changed_lines_since(const std::string& revision,
                                                                  const Path& source_root);

} // namespace cmutate
