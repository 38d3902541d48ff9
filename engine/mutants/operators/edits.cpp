#include "engine/mutants/operators/edits.hpp"

#include "engine/support/clipped.hpp"

#include <fmt/core.h>

namespace cmutate {

Edit& Edits::replace(Span span, std::string replacement, const Node* switched) {
  edits_.push_back({.span = span, .replacement = std::move(replacement), .switched = switched});
  return edits_.back();
}

Edit& Edits::replace(const Node& node, std::string replacement) {
  return replace(node.span.value(), std::move(replacement), &node);
}

Edit& Edits::replace(const Node& node, const Code& replacement) {
  return replace(node, replacement.binding(std::min(precedence_needed_at(node), precedence_of(node))));
}

Edit& Edits::swap_keeping_groups(const Node& node, const std::string& symbol) {
  const Precedence own = precedence_of(symbol);
  const std::string left = code_of(node.left()).binding(own);
  const std::string right = code_of(node.right()).binding(tighter_than(own));
  const bool fits_its_place = own >= std::min(precedence_needed_at(node), precedence_of(node));
  if (fits_its_place && left == node.left().text() && right == node.right().text())
    return swap_operator(node, symbol);
  Edit& edit = replace(node, Code{fmt::format("{} {} {}", left, symbol, right), own});
  edit.new_operator = symbol;
  return edit;
}

Edit& Edits::swap_operator(const Node& node, std::string symbol) {
  Edit& edit = replace(node.symbol_span, std::move(symbol), &node);
  edit.new_operator = edit.replacement;
  edit.may_not_compile = has_dependent_operand(node);
  return edit;
}

std::string parenthesised(const Node& node) {
  return "(" + std::string(node.text()) + ")";
}

std::string quoted(const Node& node) {
  return quoted_code(node.text());
}

std::string truth_literal(bool value, const Dialect& dialect) {
  if (dialect.is_cxx) return value ? "true" : "false";
  return value ? "1" : "0";
}

std::string null_literal(const Dialect& dialect) {
  return dialect.is_cxx_since(2011) ? "nullptr" : "0";
}

} // namespace cmutate
