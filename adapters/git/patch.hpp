#pragma once

#include "engine/model/settings.hpp"

#include <map>

namespace cmutate {

using ChangedLines = std::map<std::string, std::vector<LineRange>>;

/// The lines that a patch of git's adds or changes, by the path on its new side. It must have no context
/// lines.
ChangedLines read_patch(std::string_view patch);

} // namespace cmutate
