#pragma once

#include "engine/mutants/operators/edits.hpp"

namespace cmutate {

struct TypeValue {
  std::string text;
  /// The value as a number, if comparing with `!=` is exact for its type.
  std::optional<std::int64_t> number;
  /// Whether a default constructor or an empty literal gives this value.
  bool is_empty = false;
};

/// Values that a function with this result type can return, the simplest first. None if no value is sure to
/// compile.
std::vector<TypeValue> values_of(const Type& type, const Dialect& dialect);

/// `values_of`, without the value that the expression evidently has.
std::vector<TypeValue> other_values(const Node& expression, const Type& type, const Dialect& dialect);

/// A literal of exactly this arithmetic type: "0U", "42.0F", "(char)0". Empty for a type that has none.
std::optional<Code> number_of_type(int number, const Type& type);

/// A number to replace this expression. It has no suffix or cast where its type makes no difference.
std::optional<Code> number_for(const Node& expression, int number);

/// The text that a switch can put in place of `value` so that `object`, a name of that type, is
/// value-initialised. Empty if there is none.
std::string empty_value_text(const Node& value, const Type& type, std::string_view object);

/// Whether the expression evidently has that value already.
bool is_value(const Node& expression, const TypeValue& value);

} // namespace cmutate
