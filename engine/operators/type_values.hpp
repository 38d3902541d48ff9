#pragma once

#include "engine/operators/edits.hpp"

namespace cmutate {

struct TypeValue {
  std::string text;
  /// Where `!=` tells it exactly from any other value of its type: as a number.
  std::optional<std::int64_t> number;
  /// Whether it is what a default constructor or an empty literal gives.
  bool is_empty = false;
};

/// Values that a function with this result can return, the plainest first. None for a type that has no sure
/// one.
std::vector<TypeValue> values_of(const Type& type, const Dialect& dialect);

/// Whether the expression plainly has that value already.
bool is_value(const Node& expression, const TypeValue& value);

/// Stands for text that the program does not expect.
inline constexpr std::string_view marker_string = "\"mutated\"";

} // namespace cmutate
