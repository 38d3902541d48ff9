#include "engine/mutants/operators/light/light.hpp"
#include "engine/mutants/operators/purity.hpp"

#include <fmt/core.h>

#include <map>

namespace cmutate::operators {
namespace {

bool is_address(const Node& operand) {
  return operand.converted_type->kind == TypeKind::pointer || operand.type->kind == TypeKind::array;
}

/// In a template, only names tell an iterator or a string from a number.
bool seems_no_number(const Node& operand) {
  if (operand.is_binary({"+"}) && (seems_no_number(operand.left()) || seems_no_number(operand.right())))
    return true;
  const std::string& type = operand.type->spelling;
  const std::string_view text = operand.text();
  return type.find("terator") != std::string::npos || type.find("string") != std::string::npos ||
         type.ends_with("It") || type.ends_with("Iter") || text.ends_with("begin()") ||
         text.ends_with("data()") || operand.kind == NodeKind::string_literal;
}

bool is_offset(const Node& operand) {
  return operand.type->spelling.ends_with("difference_type") || operand.type->spelling.ends_with("size_type");
}

/// Declines what has no counterpart: `ptr - ptr`, `n + ptr`, joining strings, and dividing by a constant
/// zero.
void propose_arithmetic(const Node& node, Edits& edits) {
  if (!node.is_binary({"+", "-", "*", "/", "%"})) return;
  static const std::map<std::string_view, std::string> counterparts = {
      {"+", "-"}, {"-", "+"}, {"*", "/"}, {"/", "*"}, {"%", "/"}};
  const std::string& symbol = counterparts.at(node.symbol);
  const Node& right = node.right();
  if (!accepts_operator(node, symbol) || (node.entity == nullptr && is_address(right))) return;
  if (symbol == "/" && is_zero(right)) return;
  if (has_dependent_operand(node) &&
      (seems_no_number(right) || ((seems_no_number(node.left()) || is_address(node.left())) &&
                                  !right.type->is_integer() && !is_offset(right))))
    return;

  Edit& edit = edits.swap_operator(node, symbol);
  if (!right.is_constant)
    edit.hint = fmt::format("Test with {} other than {}, and check the exact result.", quoted(right),
                            node.is_binary({"+", "-"}) ? "0" : "1 or -1");
  const bool adds_exactly = node.is_binary({"+", "-"}) && node.type->kind != TypeKind::floating;
  if (adds_exactly && !right.is_constant && is_repeatable(node))
    edit.differs = parenthesised(right) + " != 0";
}

} // namespace

const Operator arithmetic{.name = "arithmetic",
                          .set = OperatorSet::light,
                          .summary = "Swaps + with - and * with /, and turns % into /",
                          .before = "a + b",
                          .after = "a - b",
                          .hint = "Use operands other than 0 and 1, and check the exact result.",
                          .propose = propose_arithmetic};

} // namespace cmutate::operators
