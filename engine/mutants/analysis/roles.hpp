#pragma once

#include "engine/mutants/analysis/parsed_node.hpp"

namespace cmutate {

/// Gives each of a node's children its role.
void assign_roles(ParsedNode& node);

} // namespace cmutate
