#pragma once

#include "engine/support/files.hpp"

#include <map>

namespace cmutate {

/// What each generated file of the repository at `root` should hold, by its path from there.
std::map<Path, std::string> generated_files(const Path& root);

} // namespace cmutate
