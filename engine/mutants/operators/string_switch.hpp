#pragma once

#include "engine/mutants/operators/syntax.hpp"

namespace cmutate {

/// What to switch for an edit of a string literal: itself, or where it is passed as an array, the call that
/// takes it. Null if only a real edit will do.
const Node* switched_for_literal(const Node& literal, const Dialect& dialect);

} // namespace cmutate
