#pragma once

#include "engine/mutants/operators/edits.hpp"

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

/// Those of them that the expression does not plainly have already.
std::vector<TypeValue> other_values(const Node& expression, const Type& type, const Dialect& dialect);

/// A literal of exactly this arithmetic type: "0U", "42.0F", "(char)0". Empty for a type that has none.
std::optional<Code> number_of_type(int number, const Type& type);

/// A number to put in this expression's place: plain where its type makes no difference.
std::optional<Code> number_for(const Node& expression, int number);

/// What a switch can put in the place of `value` so that `object`, a name of that type, is made as by `T()`.
/// Empty if nothing can.
std::string empty_stand_in(const Node& value, const Type& type, std::string_view object);

/// Whether the expression plainly has that value already.
bool is_value(const Node& expression, const TypeValue& value);

/// Stands for text that the program does not expect.
inline constexpr std::string_view marker_string = "\"mutated\"";

} // namespace cmutate
