#pragma once

#include "engine/mutants/operators/edits.hpp"
#include "engine/mutants/operators/type_values.hpp"

// Edits that several operators make.

namespace cmutate {

/// Makes a `return` give another value of its function's type.
Edit& return_instead(const Node& statement, const TypeValue& value, Edits& edits);

/// Whether the `return` builds a local object in place, and a second `return` in the function would instead
/// run the project's own copy or move constructor.
bool elides_visible_copy(const Node& statement);

/// Replaces a call by `true`, and by `false`, unless its result is dropped.
void force_true_and_false(const Node& call, Edits& edits);

/// Empties the block of a function that returns nothing. A lone expression is removed just as other operators
/// remove it, so that their edits merge into one mutant.
Edit& empty_body(const Node& block, Edits& edits);

/// Gives a fold expression another operator, in both places if it is written twice.
void swap_fold_operator(const Node& fold, std::string_view symbol, Edits& edits);

/// Whether a part of an expression can replace the whole, with the same type and nothing else changed.
bool can_promote(const Node& part, const Node& whole);

/// Replaces the whole by the part, if `can_promote` allows it.
void promote(const Node& part, const Node& whole, Edits& edits);

} // namespace cmutate
