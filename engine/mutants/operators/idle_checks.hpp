#pragma once

#include "engine/mutants/operators/edits.hpp"

namespace cmutate {

/// Why no test should be asked to notice this edit, if all that it does is to skip a check which only saves
/// work. A contrived test could, so it is noise and not equivalent.
std::optional<std::string> idle_check_reason(const Node& node, const Edit& edit);

} // namespace cmutate
