#pragma once

#include "adapters/cmake/survey.hpp"
#include "adapters/cmake/tree_copy.hpp"

namespace cmutate::cmake {

/// For `ShadowBuild::file_digests`.
std::map<Path, std::string> digests_in_copy(const TreeCopy& copy, const Survey& survey);

} // namespace cmutate::cmake
