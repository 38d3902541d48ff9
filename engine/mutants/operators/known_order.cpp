#include "engine/mutants/operators/known_order.hpp"

#include "engine/mutants/operators/expressions.hpp"
#include "engine/mutants/operators/flow.hpp"

#include <fmt/core.h>

namespace cmutate {
namespace {

/// A set of the ways in which two values may be ordered.
using Orders = unsigned;
constexpr Orders is_less = 1;
constexpr Orders is_equal = 2;
constexpr Orders is_greater = 4;
constexpr Orders any_order = 7;

/// These keep the search linear in a long function.
constexpr int most_ancestors = 12;
constexpr int most_earlier_statements = 8;
constexpr std::size_t longest_searched_code = 4000;
constexpr std::size_t longest_searched_function = 20000;

Orders orders_of(std::string_view symbol) {
  if (symbol == "!=") return is_less | is_greater;
  return (symbol.starts_with('<') ? is_less : 0) | (symbol.ends_with('=') ? is_equal : 0) |
         (symbol.starts_with('>') ? is_greater : 0);
}

Orders mirrored(Orders orders) {
  return (orders & is_equal) | ((orders & is_less) != 0 ? is_greater : 0) |
         ((orders & is_greater) != 0 ? is_less : 0);
}

/// Two operands. A null `right` is zero, for a value that is tested for truth.
struct Operands {
  const Node* left = nullptr;
  const Node* right = nullptr;

  std::optional<std::int64_t> constant() const {
    return right == nullptr || is_zero(*right) ? 0 : right->value;
  }
};

bool is_same_value(const Node* one, const Node* other) {
  return one != nullptr && other != nullptr && without_parentheses(*one).span &&
         without_parentheses(*one).text() == without_parentheses(*other).text();
}

/// The orders that `wanted` can have if `known` has these.
Orders implied(const Operands& known, Orders orders, const Operands& wanted) {
  if (is_same_value(known.left, wanted.right) && is_same_value(known.right, wanted.left))
    return mirrored(orders);
  if (!is_same_value(known.left, wanted.left)) return any_order;
  if (is_same_value(known.right, wanted.right)) return orders;
  const std::optional<std::int64_t> bound = known.constant();
  const std::optional<std::int64_t> limit = wanted.constant();
  if (!bound || !limit) return any_order;
  if (*bound == *limit) return orders;
  if (*bound < 0 || *limit < 0) return any_order; // it may be converted to an unsigned type
  if (*bound < *limit) return (orders & is_greater) != 0 ? any_order : is_less;
  return (orders & is_less) != 0 ? any_order : is_greater;
}

Orders implied(const Node& condition, bool holds, const Operands& wanted) {
  const Node& bare = without_parentheses(condition);
  if (bare.kind == NodeKind::prefix && bare.symbol == "!") return implied(bare.left(), !holds, wanted);
  if (bare.is_binary({holds ? "&&" : "||"}))
    return implied(bare.left(), holds, wanted) & implied(bare.right(), holds, wanted);
  if (!is_comparison(bare)) return implied({&bare}, holds ? is_less | is_greater : is_equal, wanted);
  const Orders orders = orders_of(bare.symbol);
  return implied({&bare.left(), &bare.right()}, holds ? orders : any_order & ~orders, wanted);
}

/// Whether the operand consists of local variables and constants alone.
bool is_local(const Node& operand) {
  return !any_node(operand, [](const Node& part) {
    return part.kind == NodeKind::member || part.kind == NodeKind::subscript || part.symbol == "*" ||
           (part.entity != nullptr && !part.is_constant &&
            (part.entity->is_static || part.entity->type->is_reference));
  });
}

bool is_variable_of(const Node& part, const Node& operand) {
  return part.kind == NodeKind::name && part.entity != nullptr && !part.is_constant &&
         any_node(operand, [&](const Node& name) { return name.entity == part.entity; });
}

/// Whether a pointer, a reference or a lambda may change the operand's variables without naming them.
bool may_have_alias(const Node& operand) {
  const Node* function = &operand;
  while (function->parent != nullptr) function = function->parent;
  return function->text().size() > longest_searched_function || any_node(*function, [&](const Node& part) {
           if (!is_variable_of(part, operand)) return false;
           const bool is_assigned =
               is_built_in(*part.parent) && (is_increment(*part.parent) || is_assignment(*part.parent));
           return function_around(part) != function_around(operand) || !(is_copied(part) || is_assigned);
         });
}

/// Whether running `code` may change the value of `operand`, or be skipped by a jump.
bool may_change(const Node& code, const Node& operand, bool has_alias) {
  const bool only_by_name = !has_alias && is_local(operand);
  return any_node(code, [&](const Node& part) {
    if (part.kind == NodeKind::label || part.kind == NodeKind::case_label ||
        part.kind == NodeKind::default_label)
      return true;
    if (only_by_name) return is_variable_of(part, operand) && !is_copied(part);
    const bool runs_code = part.kind == NodeKind::call || part.kind == NodeKind::construction ||
                           part.converts_by_call || part.kind == NodeKind::other_expression ||
                           (!part.symbol.empty() && !is_built_in(part));
    return runs_code || is_assignment(part) || is_increment(part);
  });
}

/// Goes outwards from a condition, and gathers what the conditions that it passes say.
class OrderSearch {
public:
  OrderSearch(const Node& start, Operands wanted, bool has_alias) : wanted_(wanted), has_alias_(has_alias) {
    const Node* inner = &start;
    for (int step = 0; step < most_ancestors && inner->parent != nullptr && is_unchanged_; ++step) {
      leave(*inner, *inner->parent);
      inner = inner->parent;
    }
  }

  Orders possible() const { return possible_; }

private:
  void pass(const Node& code) {
    is_unchanged_ = is_unchanged_ && code.text().size() < longest_searched_code &&
                    !may_change(code, *wanted_.left, has_alias_) &&
                    (wanted_.right == nullptr || !may_change(code, *wanted_.right, has_alias_));
  }

  void learn(const Node& condition, bool holds) {
    pass(condition);
    if (is_unchanged_) possible_ &= implied(condition, holds, wanted_);
  }

  void leave(const Node& inner, const Node& outer) {
    const Node* condition = outer.child(Role::condition);
    if (outer.is_binary({"&&", "||"}) && &inner == &outer.right()) {
      learn(outer.left(), outer.symbol == "&&");
    } else if (outer.kind == NodeKind::block) {
      leave_block(inner, outer);
    } else if (outer.is_loop()) {
      if (condition != nullptr && inner.role == Role::body && outer.kind != NodeKind::do_loop)
        learn(*condition, true);
      pass(outer);
    } else if (condition != nullptr && (inner.role == Role::body || inner.role == Role::otherwise)) {
      learn(*condition, inner.role == Role::body);
      pass_earlier(*condition, outer);
    } else if (outer.kind == NodeKind::conditional && outer.children.size() == 3 && &inner != condition) {
      learn(outer.left(), &inner == outer.children[1]);
    } else if (outer.kind == NodeKind::lambda ||
               (outer.is_statement() && outer.kind != NodeKind::if_statement &&
                outer.kind != NodeKind::return_statement && outer.kind != NodeKind::declaration_statement) ||
               outer.is_binary({","})) {
      is_unchanged_ = false;
    } else {
      pass_earlier(inner, outer);
    }
  }

  void pass_earlier(const Node& inner, const Node& outer) {
    for (auto child = outer.children.begin(); *child != &inner && is_unchanged_; ++child) pass(**child);
  }

  void leave_block(const Node& inner, const Node& block) {
    auto earlier = std::make_reverse_iterator(std::ranges::find(block.children, &inner));
    for (int step = 0; earlier != block.children.rend() && is_unchanged_; ++earlier, ++step) {
      const Node& statement = **earlier;
      const Node* condition = statement.child(Role::condition);
      if (statement.kind == NodeKind::if_statement && condition != nullptr &&
          statement.child(Role::otherwise) == nullptr && always_leaves(statement.right()))
        learn(*condition, false);
      else
        pass(statement);
      is_unchanged_ = is_unchanged_ && step < most_earlier_statements;
    }
  }

  Operands wanted_;
  bool has_alias_;
  Orders possible_ = any_order;
  bool is_unchanged_ = true;
};

/// Aliases are looked for only if the answer depends on them, since that takes the whole function.
Orders orders_at(const Node& condition, Operands operands) {
  const Orders orders = OrderSearch(condition, operands, /*has_alias=*/false).possible();
  return orders != any_order && may_have_alias(condition)
             ? OrderSearch(condition, operands, /*has_alias=*/true).possible()
             : orders;
}

/// A floating-point number may be in no order at all.
bool has_fixed_order(const Node& node) {
  return node.text().size() < longest_searched_code && is_repeatable(node) &&
         !any_node(node, [](const Node& part) { return part.type->kind == TypeKind::floating; });
}

Orders possible_orders(const Node& comparison) {
  if (!has_fixed_order(comparison)) return any_order;
  const Operands operands{&comparison.left(), &comparison.right()};
  const bool is_unsigned = comparison.left().converted_type->kind == TypeKind::unsigned_integer;
  return orders_at(comparison, operands) & (is_unsigned && operands.constant() == 0 ? ~is_less : any_order);
}

} // namespace

bool is_excluded(const Node& comparison, std::string_view symbol) {
  return (possible_orders(comparison) & orders_of(symbol)) == 0;
}

bool is_excluded_value(const Node& condition, bool value) {
  const Node& bare = without_parentheses(condition);
  if (bare.kind == NodeKind::prefix && bare.symbol == "!") return is_excluded_value(bare.left(), !value);
  if (is_comparison(bare))
    return (possible_orders(bare) & (value ? orders_of(bare.symbol) : ~orders_of(bare.symbol))) == 0;
  if (bare.kind == NodeKind::binary || !has_fixed_order(bare)) return false;
  return (orders_at(bare, {&bare}) & (value ? is_less | is_greater : is_equal)) == 0;
}

void rule_out(Edit& edit, std::string_view wanted) {
  edit.is_ruled_out = true;
  edit.hint =
      fmt::format("No test can get here with {}: the code before it rules that out. Simplify the code, or "
                  "mark the mutant as equivalent.",
                  wanted);
}

} // namespace cmutate
