#include "engine/mutants/operators/equivalence.hpp"

#include "engine/mutants/operators/dead_values.hpp"
#include "engine/mutants/operators/flow.hpp"
#include "engine/mutants/operators/purity.hpp"
#include "engine/mutants/operators/usage.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

namespace cmutate {
namespace {

/// A named constant may be another in the next build, where the edit would matter.
bool is_literal(const Node& node, std::int64_t value) {
  const Node& bare = without_parentheses(node);
  return bare.kind == NodeKind::integer_literal && bare.is_written && bare.value == value;
}

/// Floating-point numbers are left out, for their two zeros.
bool swaps_at_neutral_operand(const Node& node, std::string_view symbol) {
  const auto swaps_within = [&](std::initializer_list<std::string_view> symbols) {
    return node.is_binary(symbols) && is_among(symbol, symbols);
  };
  if (!node.left().type->is_integer() && node.left().type->kind != TypeKind::pointer) return false;
  if (is_literal(node.right(), 1)) return swaps_within({"*", "/"}) || swaps_within({"*=", "/="});
  // A sanitizer stops a shift of a negative number to the left.
  const bool may_be_negative =
      node.left().type->kind != TypeKind::unsigned_integer && node.left().value.value_or(-1) < 0;
  if (may_be_negative && symbol.starts_with("<<")) return false;
  return is_literal(node.right(), 0) && (swaps_within({"+", "-"}) || swaps_within({"+=", "-="}) ||
                                         swaps_within({"<<", ">>"}) || swaps_within({"<<=", ">>="}));
}

bool reads_the_same(const Node& one, const Node& other) {
  const Node& bare = without_parentheses(one);
  return is_repeatable(bare) && bare.text() == without_parentheses(other).text();
}

bool are_its_operands(const Node& comparison, const Node& one, const Node& other) {
  return (reads_the_same(one, comparison.left()) && reads_the_same(other, comparison.right())) ||
         (reads_the_same(one, comparison.right()) && reads_the_same(other, comparison.left()));
}

bool is_negation_of(const Node& node, const Node& other) {
  const Node& bare = without_parentheses(node);
  return bare.kind == NodeKind::prefix && bare.symbol == "-" && reads_the_same(bare.left(), other);
}

/// `a < b ? a : b` and `x < 0 ? -x : x`. Bound to a reference, it would show which object is chosen.
bool chooses_between_equals(const Node& comparison, const Node& choice) {
  const Node& yes = *choice.children.at(1);
  const Node& no = choice.right();
  const Node& number = comparison.left();
  const bool is_absolute =
      is_literal(comparison.right(), 0) && ((is_negation_of(yes, number) && reads_the_same(no, number)) ||
                                            (is_negation_of(no, number) && reads_the_same(yes, number)));
  return is_absolute || (are_its_operands(comparison, yes, no) && is_copied(choice));
}

/// `if (x > most) x = most;`. Only a local variable is sure to be writable, and watched by no other thread.
bool assigns_an_equal(const Node& comparison, const Node& statement) {
  const Node* body = statement.child(Role::body);
  if (body == nullptr || statement.child(Role::otherwise) != nullptr) return false;
  body = lone_statement(*body);
  if (body == nullptr || !body->is_binary({"="}) || !is_built_in(*body) ||
      body->left().kind != NodeKind::name)
    return false;
  return is_harmless(body->left()) && are_its_operands(comparison, body->left(), body->right());
}

bool moves_idle_boundary(const Node& node, std::string_view symbol) {
  const bool moves_boundary =
      node.is_binary({"<", "<=", ">", ">="}) && symbol.size() <= 2 && symbol.starts_with(node.symbol.front());
  // After a conversion, two different values may compare equal.
  const Type& left = *node.left().type;
  const bool compares_exactly =
      left.is_integer() && (left.is_same(*node.right().type) || is_literal(node.right(), 0));
  if (!moves_boundary || !compares_exactly) return false;
  const Node* condition = &node;
  while (condition->parent != nullptr && condition->parent->kind == NodeKind::parentheses)
    condition = condition->parent;
  if (condition->role != Role::condition) return false;
  const Node& owner = *condition->parent;
  if (owner.kind == NodeKind::conditional) return chooses_between_equals(node, owner);
  return owner.kind == NodeKind::if_statement && assigns_an_equal(node, owner);
}

bool changes_unread_value(const Node& node, const Edit& edit) {
  const Node& value = innermost_around(node, edit.span);
  const bool is_literal_kind =
      value.kind >= NodeKind::integer_literal && value.kind <= NodeKind::null_literal;
  return is_literal_kind && value.role == Role::initializer && value.parent->kind == NodeKind::variable &&
         is_first_value_unread(*value.parent);
}

} // namespace

std::optional<std::string> equivalence_reason(const Node& node, const Edit& edit) {
  if (changes_unread_value(node, edit)) return "the variable is set again before anything reads it";
  if (node.kind != NodeKind::binary || edit.span != node.symbol_span || !is_built_in(node))
    return std::nullopt;
  if (swaps_at_neutral_operand(node, edit.replacement))
    return fmt::format("with {} on the right, both operators leave the value as it is", node.right().text());
  if (moves_idle_boundary(node, edit.replacement))
    return "where the two sides are equal, both branches give the same";
  return std::nullopt;
}

} // namespace cmutate
