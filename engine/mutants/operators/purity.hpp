#pragma once

#include "engine/mutants/operators/syntax.hpp"

// What an operator must know of an expression before it uses its text in `Edit::differs`.
namespace cmutate {

/// Whether it is a scalar with a text that can be evaluated once more, where it is evaluated anyway,
/// unnoticed.
bool is_repeatable(const Node& node);

/// Whether it can even be evaluated where the program would not: it follows no pointer and cannot overflow.
bool is_harmless(const Node& node);

} // namespace cmutate
