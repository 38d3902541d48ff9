#pragma once

#include "engine/mutants/operators/syntax.hpp"

// What an operator must know about an expression before it replaces it, or evaluates it a second time.

namespace cmutate {

/// The parameter that an argument is passed to. Null if that is unknown, or is a `...`.
const Type* parameter_for(const Node& argument);

/// Whether the result is discarded, cast to `void`, or stands before a comma.
bool is_unused(const Node& node);

/// Whether the value is copied at once, so that an lvalue and a temporary behave alike.
bool is_copied(const Node& node);

/// Whether the value is copied, or bound to a reference to `const`.
bool is_read(const Node& node);

/// Whether the value is converted to a scalar type that does not depend on its own type.
bool is_converted_anyway(const Node& node);

/// Whether the expression is evidently an object whose address can be taken.
bool is_addressable(const Node& node);

/// Whether a literal 0 cannot stand here, because it would be a divisor or could be taken for a null pointer.
bool forbids_zero(const Node& node);

/// Whether the node is an object made by `T(...)` within an expression, and not by a declaration.
bool is_temporary(const Node& node);

/// Whether the expression makes a temporary object, which would end early if its value were kept in a
/// variable.
bool makes_temporary(const Node& node);

/// Whether the node is a number or, in a template, has a type with a name such as `size_type`.
bool is_number(const Node& node);

/// Whether the expression is a scalar that can be evaluated a second time in the same place without any
/// effect. Only such text may go into `Edit::differs`.
bool is_repeatable(const Node& node);

/// Whether the expression can also be evaluated where the program would skip it: it follows no pointer and
/// cannot overflow.
bool is_speculatable(const Node& node);

} // namespace cmutate
