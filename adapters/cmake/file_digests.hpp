#pragma once

#include "adapters/cmake/configured_project.hpp"
#include "adapters/cmake/tree_copy.hpp"

namespace cmutate::cmake {

/// For `ShadowBuild::file_digests`.
std::map<Path, std::string> digests_in_copy(const TreeCopy& copy, const ConfiguredProject& configured);

} // namespace cmutate::cmake
