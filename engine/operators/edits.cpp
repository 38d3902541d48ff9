#include "engine/operators/edits.hpp"

namespace cmutate {

Edit& Edits::replace(Span span, std::string replacement, const Node* switched) {
  edits_.push_back({.span = span, .replacement = std::move(replacement), .switched = switched});
  return edits_.back();
}

Edit& Edits::replace(const Node& node, std::string replacement) {
  return replace(node.span.value(), std::move(replacement), &node);
}

Edit& Edits::swap_operator(const Node& node, std::string symbol) {
  Edit& edit = replace(node.symbol_span, std::move(symbol), &node);
  edit.may_not_fit = has_dependent_operand(node);
  return edit;
}

std::string parenthesised(const Node& node) {
  return "(" + std::string(node.text()) + ")";
}

std::string truth_literal(bool value, const Dialect& dialect) {
  if (dialect.is_cxx) return value ? "true" : "false";
  return value ? "1" : "0";
}

} // namespace cmutate
