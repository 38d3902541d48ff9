#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cmutate {

/// The operators that make the edits of one of Mull's mutators or groups. Empty for a name that is not known.
std::vector<std::string> operators_for_mull(std::string_view mutator);

} // namespace cmutate
