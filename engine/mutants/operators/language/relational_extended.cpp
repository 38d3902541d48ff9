#include "engine/mutants/operators/language/language.hpp"
#include "engine/mutants/operators/purity.hpp"

#include <fmt/core.h>

namespace cmutate::operators {
namespace {

/// Whether no value of the other side's type lies below this constant, or above it.
bool is_extreme(const Node& constant, const Type& other, bool lowest) {
  if (!constant.value) return false;
  if (other.kind == TypeKind::unsigned_integer) return *constant.value == 0;
  const auto lies_beyond = [&](const Enumerator& each) {
    return lowest ? each.value < *constant.value : each.value > *constant.value;
  };
  return other.kind == TypeKind::enumeration && std::ranges::none_of(other.enumerators, lies_beyond);
}

bool is_ordered(const Node& operand) {
  const Type& type = *operand.type;
  return type.kind == TypeKind::enumeration || (type.is_arithmetic() && type.kind != TypeKind::boolean);
}

/// Declines what would change nothing or be constant, and `i != n` in a loop that counts up to `n` anyway.
void propose_relational_extended(const Node& node, Edits& edits) {
  if (!node.is_binary({"<", "<=", "=="}) || !is_built_in(node)) return;
  const Node& left = node.left();
  const Node& right = node.right();
  const bool counts = node.role == Role::condition && node.parent->kind == NodeKind::for_loop;
  if (!is_ordered(left) || !is_ordered(right) || (node.symbol == "<" && counts)) return;
  for (const bool lowest : {true, false})
    if (is_extreme(right, *left.type, lowest) || is_extreme(left, *right.type, lowest)) return;

  const auto swap = [&](const std::string& symbol, std::string_view telling) {
    Edit& edit = edits.swap_keeping_groups(node, symbol);
    edit.hint = fmt::format("Test with {} {} than {}.", quoted(left), telling == "<" ? "less" : "greater",
                            quoted(right));
    if (is_repeatable(node) && left.converted_type->kind != TypeKind::floating)
      edit.differs = fmt::format("{} {} {}", parenthesised(left), telling, parenthesised(right));
  };
  if (node.symbol == "<") swap("!=", ">");
  if (node.symbol == "<=") swap("==", "<");
  if (node.symbol == "==") {
    swap("<=", "<");
    swap(">=", ">");
  }
}

} // namespace

const Operator relational_extended{.name = "relational-extended",
                                   .set = OperatorSet::full,
                                   .summary = "Turns < into !=, <= into ==, and == into <= and >=",
                                   .before = "a == b",
                                   .after = "a <= b",
                                   .hint = "Test a value on each side of the limit, and the limit itself.",
                                   .propose = propose_relational_extended,
                                   .limits = {.avoids_macro_bodies = true, .avoids_real_edits = true}};

} // namespace cmutate::operators
