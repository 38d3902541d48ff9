#pragma once

#include "engine/mutants/operators/syntax.hpp"

namespace cmutate {

/// Whether every path gives this local variable another value, or ends, before anything reads its first.
bool is_first_value_unread(const Node& variable);

} // namespace cmutate
