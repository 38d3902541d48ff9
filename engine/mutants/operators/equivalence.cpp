#include "engine/mutants/operators/exemption_rules.hpp"
#include "engine/mutants/operators/expressions.hpp"
#include "engine/mutants/operators/flow.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <span>

namespace cmutate {
namespace {

/// What a piece of code does first with a variable's value.
enum class FirstUse {
  /// No path reads the value, and some path leaves it in place.
  none,
  /// Every path overwrites the value or leaves the function.
  lost,
  read,
};

class UseFinder {
public:
  explicit UseFinder(const Entity& variable) : variable_(variable) {}

  FirstUse in_sequence(std::span<Node* const> statements) const {
    for (const Node* statement : statements)
      if (const FirstUse use = in(*statement); use != FirstUse::none) return use;
    return FirstUse::none;
  }

private:
  /// A `goto` may lead to any use. The tree lacks the init-statement of a range-based loop, and of a `switch`
  /// in a macro, so their text is searched instead.
  bool may_read(const Node& node) const {
    const auto may_hide_use = [&](const Node& part) {
      return (part.kind == NodeKind::switch_statement || part.kind == NodeKind::range_loop) &&
             (!part.is_written || contains(part.text(), variable_.name));
    };
    return any_node(node, may_hide_use) || any_node(node, [&](const Node& part) {
             return part.entity == &variable_ || part.kind == NodeKind::goto_statement;
           });
  }

  FirstUse in_branches(const Node& statement) const {
    const Node* second = statement.child(Role::otherwise);
    for (const Node* part : statement.children)
      if (part->role != Role::body && part != second && may_read(*part)) return FirstUse::read;
    const FirstUse one = in(*statement.child(Role::body));
    const FirstUse other = second == nullptr ? FirstUse::none : in(*second);
    return one == FirstUse::read || other == FirstUse::read ? FirstUse::read : std::min(one, other);
  }

  FirstUse in(const Node& statement) const {
    if (statement.kind == NodeKind::block) return in_sequence(statement.children);
    if (statement.kind == NodeKind::if_statement && statement.child(Role::body) != nullptr)
      return in_branches(statement);
    const bool overwrites = statement.is_binary({"="}) && statement.left().kind == NodeKind::name &&
                            statement.left().entity == &variable_;
    if (may_read(overwrites ? statement.right() : statement)) return FirstUse::read;
    return overwrites || statement.kind == NodeKind::return_statement ? FirstUse::lost : FirstUse::none;
  }

  const Entity& variable_;
};

/// Whether every path overwrites this local variable, or returns, before anything reads its first value.
bool is_first_value_unread(const Node& variable) {
  const Entity* entity = variable.entity;
  const Node* declaration = variable.parent;
  if (entity == nullptr || !entity->is_local || entity->is_static || !variable.type->is_scalar() ||
      variable.type->is_volatile || variable.type->is_const || variable.type->is_reference)
    return false;
  if (declaration == nullptr || declaration->children.size() != 1 || declaration->parent == nullptr ||
      declaration->parent->kind != NodeKind::block)
    return false;
  // The `cleanup` attribute, which a macro may hide, reads the value at the end of the scope.
  if (!declaration->leading_macro.empty() || contains(declaration->text(), "cleanup")) return false;
  // The tree does not show what a pragma reads.
  const std::string_view scope = declaration->parent->text();
  if (scope.empty() || contains(scope, "ragma")) return false;
  const std::vector<Node*>& block = declaration->parent->children;
  return UseFinder(*entity).in_sequence({std::ranges::find(block, declaration) + 1, block.end()}) ==
         FirstUse::lost;
}

/// Only literals count: a named constant may have another value in the next build.
bool is_literal(const Node& node, std::int64_t value) {
  const Node& bare = without_parentheses(node);
  return bare.kind == NodeKind::integer_literal && bare.is_written && bare.value == value;
}

/// `x * 1` to `x / 1`, `x + 0` to `x - 0`, and the like. Not for floating-point numbers, which have two
/// zeros.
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

/// `a < b ? a : b` and `x < 0 ? -x : x`. The result must be copied, since a reference would show which object
/// was chosen.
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
  return is_speculatable(body->left()) && are_its_operands(comparison, body->left(), body->right());
}

bool moves_irrelevant_boundary(const Node& node, std::string_view symbol) {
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
  if (moves_irrelevant_boundary(node, edit.replacement))
    return "where the two sides are equal, both branches give the same";
  return std::nullopt;
}

} // namespace cmutate
