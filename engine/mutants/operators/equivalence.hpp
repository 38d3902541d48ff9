#pragma once

#include "engine/mutants/operators/edits.hpp"

namespace cmutate {

/// Why no test can tell this edit of the node from the original, if a rule proves it. The rules hold for all
/// values, in every build.
std::optional<std::string> equivalence_reason(const Node& node, const Edit& edit);

} // namespace cmutate
