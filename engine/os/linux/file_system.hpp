#pragma once

#include "engine/support/paths.hpp"

namespace cmutate {

/// Whether the folder is on a disk, rather than in memory, and is mounted so that its programs can run.
bool is_on_executable_disk(const Path& folder);

} // namespace cmutate
