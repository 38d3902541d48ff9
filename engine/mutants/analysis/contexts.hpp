#pragma once

#include "engine/mutants/analysis/parsed_node.hpp"

namespace cmutate {

/// Works out when each node of a declaration is evaluated, and what each `return` returns.
void assign_contexts(ParsedNode& root, const Dialect& dialect);

} // namespace cmutate
