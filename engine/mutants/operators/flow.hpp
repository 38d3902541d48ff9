#pragma once

#include "engine/mutants/operators/syntax.hpp"

// What an operator must know before it removes or replaces a statement.
namespace cmutate {

/// The innermost function or lambda around it. Null in a macro's body, and at file scope.
const Node* function_around(const Node& node);

/// Whether it is the block of a function, and not of a lambda.
bool is_function_body(const Node& node);

/// Whether it is the one statement of a function.
bool is_whole_body(const Node& statement);

/// The branch itself, or the one statement in its braces. Null if they hold none, or several.
const Node* lone_statement(const Node& branch);

/// Whether control never gets past it, because it returns, throws or jumps on every path.
bool always_leaves(const Node& statement);

/// Whether going on after it may reach the end of a function that must return a value, or must not return.
bool may_fall_off_after(const Node& statement);

/// Whether it can go: nothing jumps into it, and the function does not need it to leave.
bool is_removable(const Node& statement);

/// Whether it holds what must not be copied or lost: a label or a static variable.
bool holds_unique_part(const Node& statement);

/// Whether its span ends where it does, which one that ends in a macro may not.
bool has_exact_end(const Node& statement);

/// Whether it ends with a `}` or `;` of its own. After any other, the `;` lies outside the span.
bool closes_itself(const Node& statement);

/// The innermost loop around it, or the innermost loop or `switch`. Null if there is none.
const Node* loop_around(const Node& node);
const Node* loop_or_switch_around(const Node& node);

/// Whether nothing else runs between it and the end of that loop's or `switch`'s body, or of that function.
bool is_last_in(const Node& statement, const Node& owner);

} // namespace cmutate
