#pragma once

#include "engine/support/files.hpp"
#include "plugin/reference/manual.hpp"

#include <map>

namespace cmutate {

/// The text of docs/commands.md.
std::string manual_as_markdown(const std::vector<ManualSection>& sections);

/// What each generated file of the repository at `root` should hold, by its path from there.
std::map<Path, std::string> generated_files(const Path& root);

} // namespace cmutate
