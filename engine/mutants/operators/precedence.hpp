#pragma once

#include "engine/mutants/operators/syntax.hpp"

// Operator precedence, so that a replacement is parenthesised wherever it would otherwise parse differently.
namespace cmutate {

/// From the loosest to the tightest.
enum class Precedence {
  comma,
  /// Also `?:` and `throw`.
  assignment,
  logical_or,
  logical_and,
  bitwise_or,
  bitwise_xor,
  bitwise_and,
  equality,
  relation,
  three_way,
  shift,
  sum,
  product,
  member_pointer,
  prefix,
  /// Also names, literals and parentheses.
  postfix,
};

/// The text of an expression, and the precedence of its outermost operator.
struct Code {
  std::string text;
  Precedence precedence = Precedence::postfix;

  /// The text, in parentheses if its precedence is below `needed`.
  std::string binding(Precedence needed) const { return precedence < needed ? "(" + text + ")" : text; }
};

Precedence tighter_than(Precedence precedence);
Precedence precedence_of(std::string_view binary_symbol);
Precedence precedence_of(const Node& node);

/// The lowest precedence that can stand in this node's place without parentheses.
Precedence precedence_needed_at(const Node& node);

Code code_of(const Node& node);
/// The node after a prefix operator such as `!`.
Code prefixed(std::string_view symbol, const Node& node);

} // namespace cmutate
