#pragma once

#include "engine/mutants/operators/syntax.hpp"

// What an operator must know before it removes or replaces a statement.
namespace cmutate {

/// The innermost function or lambda around the node. Null in a macro's body, and at file scope.
const Node* function_around(const Node& node);

/// Whether the node is the block of a function, and not of a lambda.
bool is_function_body(const Node& node);

/// Whether the statement is the only one in its function.
bool is_whole_body(const Node& statement);

/// The branch itself, or the only statement in its braces. Null if the braces hold none, or several.
const Node* lone_statement(const Node& branch);

/// Whether the statement returns, throws or jumps on every path.
bool always_leaves(const Node& statement);

/// Whether control, if it continued after the statement, could fall off the end of a function that must
/// return a value or must not return.
bool may_fall_off_after(const Node& statement);

/// Whether the statement can be removed: nothing jumps into it, and the function does not need it to return.
bool is_removable(const Node& statement);

/// A label or a static variable must be neither copied nor dropped.
bool contains_label_or_static(const Node& statement);

/// Whether the statement's span covers its end, which may not be so if it ends in a macro.
bool has_exact_end(const Node& statement);

/// Whether the statement's span includes its final `}` or `;`.
bool has_own_terminator(const Node& statement);

/// The innermost loop, or loop or `switch`, around the node. Null if there is none.
const Node* loop_around(const Node& node);
const Node* loop_or_switch_around(const Node& node);

/// Whether nothing runs between the statement and the end of `owner`: a loop, a `switch` or a function.
bool is_last_in(const Node& statement, const Node& owner);

} // namespace cmutate
