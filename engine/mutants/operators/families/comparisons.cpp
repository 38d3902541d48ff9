// Operators that change a comparison.

#include "engine/mutants/operators/expressions.hpp"
#include "engine/mutants/operators/families/families.hpp"
#include "engine/mutants/operators/known_order.hpp"

#include <fmt/core.h>

namespace cmutate::operators {

// ---- relational-boundary

/// Floating-point numbers seldom meet a boundary exactly, so they are left to the full set.
static void propose_relational_boundary(const Node& node, Edits& edits) {
  if (!node.is_binary({"<", "<=", ">", ">="})) return;
  const std::string symbol = node.symbol.size() == 1 ? node.symbol + "=" : node.symbol.substr(0, 1);
  if (!accepts_operator(node, symbol)) return;

  Edit& edit = edits.swap_operator(node, symbol);
  edit.is_thorough = node.left().converted_type->kind == TypeKind::floating;
  edit.hint = fmt::format("Test with {} equal to {}.", quoted(node.left()), quoted(node.right()));
  if (is_excluded(node, "=="))
    rule_out(edit, fmt::format("{} equal to {}", quoted(node.left()), quoted(node.right())));
  if (is_repeatable(node)) edit.differs = parenthesised(node.left()) + " == " + parenthesised(node.right());
}

const Operator relational_boundary{.name = "relational-boundary",
                                   .set = OperatorSet::light,
                                   .summary = "Moves the boundary of a comparison by one",
                                   .before = "a < b",
                                   .after = "a <= b",
                                   .hint = "Test the case in which both sides are equal.",
                                   .propose = propose_relational_boundary};

// ---- relational-negation

/// Declines an overloaded comparison whose opposite is not declared beside it.
static void propose_relational_negation(const Node& node, Edits& edits) {
  if (!node.is_binary({"<", "<=", ">", ">="})) return;
  std::string symbol = node.symbol.starts_with('<') ? ">" : "<";
  if (node.symbol.size() == 1) symbol += '=';
  if (accepts_operator(node, symbol)) edits.swap_operator(node, symbol);
}

const Operator relational_negation{
    .name = "relational-negation",
    .set = OperatorSet::light,
    .summary = "Turns a comparison into its opposite",
    .before = "a < b",
    .after = "a >= b",
    .hint = "Test a value on each side of the limit, and check that the outcomes differ.",
    .propose = propose_relational_negation};

// ---- relational-extended

/// Whether the constant is the lowest (or highest) value that the other side's type can have.
static bool is_extreme(const Node& constant, const Type& other, bool lowest) {
  if (!constant.value) return false;
  if (other.kind == TypeKind::unsigned_integer) return *constant.value == 0;
  const auto lies_beyond = [&](const Enumerator& each) {
    return lowest ? each.value < *constant.value : each.value > *constant.value;
  };
  return other.kind == TypeKind::enumeration && std::ranges::none_of(other.enumerators, lies_beyond);
}

static bool is_ordered(const Node& operand) {
  const Type& type = *operand.type;
  return type.kind == TypeKind::enumeration || (type.is_arithmetic() && type.kind != TypeKind::boolean);
}

/// Declines what would change nothing or be constant, and `i != n` in a loop that counts up to `n` anyway.
static void propose_relational_extended(const Node& node, Edits& edits) {
  if (!node.is_binary({"<", "<=", "=="}) || !is_built_in(node)) return;
  const Node& left = node.left();
  const Node& right = node.right();
  const bool counts = node.role == Role::condition && node.parent->kind == NodeKind::for_loop;
  if (!is_ordered(left) || !is_ordered(right) || (node.symbol == "<" && counts)) return;
  for (const bool lowest : {true, false})
    if (is_extreme(right, *left.type, lowest) || is_extreme(left, *right.type, lowest)) return;

  const auto swap = [&](const std::string& symbol, std::string_view differs_when) {
    Edit& edit = edits.swap_keeping_groups(node, symbol);
    const std::string wanted =
        fmt::format("{} {} than {}", quoted(left), differs_when == "<" ? "less" : "greater", quoted(right));
    edit.hint = "Test with " + wanted + ".";
    if (is_excluded(node, differs_when)) rule_out(edit, wanted);
    if (is_repeatable(node) && left.converted_type->kind != TypeKind::floating)
      edit.differs = fmt::format("{} {} {}", parenthesised(left), differs_when, parenthesised(right));
  };
  if (node.symbol == "<") swap("!=", ">");
  if (node.symbol == "<=") swap("==", "<");
  if (node.symbol == "==") {
    swap("<=", "<");
    swap(">=", ">");
  }
}

const Operator relational_extended{.name = "relational-extended",
                                   .summary = "Turns < into !=, <= into ==, and == into <= and >=",
                                   .before = "a == b",
                                   .after = "a <= b",
                                   .hint = "Test a value on each side of the limit, and the limit itself.",
                                   .propose = propose_relational_extended,
                                   .limits = {.avoids_macro_bodies = true, .avoids_real_edits = true}};

// ---- equality

/// A comparison that a template returns as `decltype(…)` may have a type that cannot be negated.
static bool is_passed_on_as_it_is(const Node& node) {
  return node.parent->kind == NodeKind::return_statement &&
         node.parent->type->spelling.starts_with("decltype");
}

/// Where the other operator may not exist, negates the whole comparison.
static void propose_equality(const Node& node, Edits& edits) {
  if (!node.is_binary({"==", "!="})) return;
  const std::string symbol = node.symbol == "==" ? "!=" : "==";
  const bool is_dependent = has_dependent_operand(node);
  const bool gives_bool = node.type->kind == TypeKind::boolean;
  const bool is_derived = symbol == "!=" && gives_bool && edits.dialect().is_cxx_since(2020);
  if (is_dependent ? is_passed_on_as_it_is(node) : is_derived || accepts_operator(node, symbol))
    edits.swap_operator(node, symbol);
  else if (is_dependent || gives_bool)
    edits.replace(node, "!" + parenthesised(node));
}

const Operator equality{.name = "equality",
                        .set = OperatorSet::light,
                        .summary = "Swaps == with !=",
                        .before = "a == b",
                        .after = "a != b",
                        .hint =
                            "Test with equal and with unequal values, and check that the outcomes differ.",
                        .propose = propose_equality};

// ---- equality-identity

static bool is_dereference(const Node& node) {
  return node.kind == NodeKind::prefix && node.symbol == "*" && is_built_in(node) && node.left().span;
}

/// The two strings of `strcmp(a, b) == 0`.
static std::vector<const Node*> compared_texts(const Node& comparison) {
  const Node& call = comparison.left();
  const bool compares = call.kind == NodeKind::call && call.is_written && call.entity != nullptr &&
                        call.entity->is_system && call.entity->name == "strcmp" &&
                        is_zero(comparison.right());
  return compares ? arguments_of(call) : std::vector<const Node*>();
}

/// Takes two objects of one type.
static void propose_equality_identity(const Node& node, Edits& edits) {
  if (!node.is_binary({"==", "!="}) || !node.type->is_arithmetic()) return;
  const auto compare = [&](const Code& left, const Code& right) {
    const Precedence needed = Precedence::relation;
    edits.replace(node, fmt::format("{} {} {}", left.binding(needed), node.symbol, right.binding(needed)));
  };
  const Node& left = without_parentheses(node.left());
  const Node& right = without_parentheses(node.right());
  if (const auto texts = compared_texts(node); texts.size() == 2 && texts[0]->span && texts[1]->span)
    compare(code_of(*texts[0]), code_of(*texts[1]));
  if (!left.span || !right.span || !left.type->is_same(*right.type)) return;
  if (is_dereference(left) && is_dereference(right))
    compare(code_of(left.left()), code_of(right.left()));
  else if (is_addressable(left) && is_addressable(right))
    compare(prefixed("&", left), prefixed("&", right));
}

const Operator equality_identity{.name = "equality-identity",
                                 .summary = "Compares the addresses of two objects instead of their values",
                                 .before = "a == b",
                                 .after = "&a == &b",
                                 .hint = "Compare two separate objects that are equal.",
                                 .propose = propose_equality_identity,
                                 .limits = {.avoids_macro_bodies = true, .avoids_real_edits = true}};

} // namespace cmutate::operators
