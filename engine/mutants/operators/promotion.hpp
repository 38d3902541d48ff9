#pragma once

#include "engine/mutants/operators/edits.hpp"

// Edits that keep one part of an expression and drop the rest.
namespace cmutate {

/// Whether a part of an expression can stand for all of it, with the same type and nothing else changed.
bool can_promote(const Node& part, const Node& whole);

/// Replaces the whole by that part, if it can.
void promote(const Node& part, const Node& whole, Edits& edits);

/// Of `p && p->ok()`, `!p || p->ok()` or `p ? p->v : d`, the part that the test for null guards; else null.
const Node* guarded_operand(const Node& node);

} // namespace cmutate
