#include "engine/mutants/operators/language/language.hpp"
#include "engine/mutants/operators/type_values.hpp"
#include "engine/mutants/operators/usage.hpp"

#include <fmt/core.h>

#include <limits>
#include <set>

namespace cmutate::operators {
namespace {

/// In a template, in C's braces and after a conversion, a 0 may well be a null pointer.
bool may_be_null_pointer(const Node& literal) {
  if (literal.value != 0) return false;
  if (literal.converts_by_call || !literal.converted_type->is_arithmetic()) return true;
  const Node* around = literal.parent;
  while (around != nullptr && around->kind == NodeKind::parentheses) around = around->parent;
  if (around == nullptr) return true;
  if (around->is_binary({"=", "==", "!="}) &&
      (around->left().type->kind == TypeKind::pointer || around->right().type->kind == TypeKind::pointer))
    return true;
  if (around->kind == NodeKind::binary)
    return has_dependent_operand(*around) && !(is_number(around->left()) && is_number(around->right()));
  if (around->kind == NodeKind::initializer_list) return true;
  if (literal.initialises != nullptr) return !literal.initialises->type->is_arithmetic();
  const bool is_open_call = literal.role == Role::argument && around->entity == nullptr;
  const bool holds_it = around->kind != NodeKind::call && around->kind != NodeKind::construction &&
                        around->kind != NodeKind::subscript;
  return is_open_call || around->kind == NodeKind::other_expression ||
         (holds_it && (around->type->kind == TypeKind::pointer || around->type->kind == TypeKind::dependent));
}

/// In the literal's own base and type.
std::optional<Code> spelled_like(const Node& literal, std::int64_t number) {
  const std::string_view text = literal.text();
  const std::string_view suffix = text.substr(text.find_last_not_of("uUlLzZ") + 1);
  constexpr std::int64_t largest_int = std::numeric_limits<int>::max();
  const bool is_large = *literal.value < 0 || *literal.value > largest_int;
  if (is_large && (number == 0 || number == 1))
    return number_of_type(static_cast<int>(number), *literal.type);
  // Further out, a number's size decides its type.
  if (is_large || number > largest_int) return std::nullopt;
  if (number < 0)
    return literal.converted_type->kind == TypeKind::signed_integer
               ? std::optional(Code{fmt::format("{}{}", number, suffix), Precedence::prefix})
               : std::nullopt;
  const bool is_hex = number > 1 && (text.starts_with("0x") || text.starts_with("0X"));
  return Code{is_hex ? fmt::format("0x{:X}{}", number, suffix) : fmt::format("{}{}", number, suffix)};
}

/// Declines null pointers, a zero divisor, and the end of `do … while (0)`. A truth value is only flipped.
void propose_integer_literal(const Node& node, Edits& edits) {
  if (node.kind != NodeKind::integer_literal || !node.value || node.role == Role::condition ||
      may_be_null_pointer(node))
    return;
  const std::int64_t own = *node.value;
  std::set<std::int64_t> numbers = {0, 1};
  if (own >= 0 && own < std::numeric_limits<std::int64_t>::max()) numbers.insert({own - 1, own + 1});
  if (is_tested(node) || node.converted_type->kind == TypeKind::boolean) numbers = {own == 0 ? 1 : 0};
  numbers.erase(own);
  if (bars_zero(node)) numbers.erase(0);
  for (const std::int64_t number : numbers)
    if (const std::optional<Code> code = spelled_like(node, number)) edits.replace(node, *code);
}

} // namespace

const Operator integer_literal{.name = "integer-literal",
                               .set = OperatorSet::full,
                               .summary = "Turns a number into 0, 1, and its two neighbours",
                               .before = "10",
                               .after = "11",
                               .hint = "Check a result that depends on this exact number.",
                               .propose = propose_integer_literal,
                               .limits = {.avoids_real_edits = true}};

} // namespace cmutate::operators
