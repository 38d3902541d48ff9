#pragma once

#include "engine/mutants/operators/type_values.hpp"

// Edits of what a function gives back, which several operators make.
namespace cmutate {

/// Makes a `return` give another value of its function's type.
Edit& return_instead(const Node& statement, const TypeValue& value, Edits& edits);

/// Whether a second `return` in its function would make the compiler move a local object that it builds in
/// place now, and the project's own code would run for that.
bool elides_visible_copy(const Node& statement);

/// Replaces a call by `true`, and by `false`, unless its result is dropped.
void fix_answer(const Node& call, Edits& edits);

/// Empties a block whose function returns nothing. A lone expression goes as other operators remove it, so
/// that this is one mutant with theirs.
Edit& empty_body(const Node& block, Edits& edits);

} // namespace cmutate
