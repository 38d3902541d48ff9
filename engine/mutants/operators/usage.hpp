#pragma once

#include "engine/mutants/operators/syntax.hpp"

// What the code around an expression does with it, and so what may take its place.
namespace cmutate {

/// The parameter that an argument is passed to. Null if that is unknown, or is a `...`.
const Type* parameter_for(const Node& argument);

/// Whether nothing is done with its result: it is discarded, cast to `void`, or before a comma.
bool is_unused(const Node& node);

/// Whether its value is taken at once, so that it does not matter whether it is an object or a temporary.
bool is_copied(const Node& node);

/// The same, or it is bound to a reference to `const`.
bool is_read(const Node& node);

/// Whether it is converted to a scalar type that does not depend on its own.
bool is_converted_anyway(const Node& node);

/// Whether it is plainly an object whose address can be taken.
bool is_addressable(const Node& node);

/// Whether a literal 0 cannot stand here: it is a divisor, or may be taken for a null pointer.
bool bars_zero(const Node& node);

/// Whether it is an object made by `T(...)` within an expression, and not by a declaration.
bool is_temporary(const Node& node);

/// Whether it is a number, or in a template has a type that is named as a size is.
bool is_number(const Node& node);

} // namespace cmutate
