#pragma once

#include "engine/mutants/operators/edits.hpp"

// What the conditions around a comparison say about its operands, so that no hint asks for the impossible.
namespace cmutate {

/// Whether the conditions that lead to this comparison keep `left symbol right` from holding for its
/// operands.
bool is_excluded(const Node& comparison, std::string_view symbol);

/// Whether they keep this condition from having this value.
bool is_excluded_value(const Node& condition, bool value);

/// Gives the edit a hint which says that no test can supply `wanted`, such as "`i` equal to `n`".
void rule_out(Edit& edit, std::string_view wanted);

} // namespace cmutate
