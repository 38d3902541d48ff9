#include "engine/mutants/operators/precedence.hpp"

#include <map>

namespace cmutate {

Precedence tighter_than(Precedence precedence) {
  return static_cast<Precedence>(static_cast<int>(precedence) + 1);
}

Precedence precedence_of(std::string_view binary_symbol) {
  using enum Precedence;
  static const std::map<std::string_view, Precedence> levels = {{",", comma},
                                                                {"||", logical_or},
                                                                {"&&", logical_and},
                                                                {"|", bitwise_or},
                                                                {"^", bitwise_xor},
                                                                {"&", bitwise_and},
                                                                {"==", equality},
                                                                {"!=", equality},
                                                                {"<", relation},
                                                                {"<=", relation},
                                                                {">", relation},
                                                                {">=", relation},
                                                                {"<=>", three_way},
                                                                {"<<", shift},
                                                                {">>", shift},
                                                                {"+", sum},
                                                                {"-", sum},
                                                                {"*", product},
                                                                {"/", product},
                                                                {"%", product},
                                                                {".*", member_pointer},
                                                                {"->*", member_pointer}};
  const auto found = levels.find(binary_symbol);
  return found == levels.end() ? assignment : found->second;
}

Precedence precedence_of(const Node& node) {
  switch (node.kind) {
  case NodeKind::binary:
    return precedence_of(node.symbol);
  case NodeKind::conditional:
  case NodeKind::throw_expression:
    return Precedence::assignment;
  case NodeKind::cast:
    return node.text().starts_with('(') || !node.is_written ? Precedence::prefix : Precedence::postfix;
  case NodeKind::prefix:
  case NodeKind::type_query:
    return Precedence::prefix;
  case NodeKind::other_expression:
    // `new`, `co_await`, or something unknown.
    return Precedence::assignment;
  default:
    return Precedence::postfix;
  }
}

Precedence precedence_needed_at(const Node& node) {
  // A macro's body may be expanded anywhere.
  if (node.parent == nullptr) return Precedence::postfix;
  const Node& parent = *node.parent;
  const bool is_first = &node == parent.children.front();
  if (!parent.is_expression() || node.role == Role::argument) return Precedence::assignment;
  switch (parent.kind) {
  case NodeKind::binary: {
    const Precedence own = precedence_of(parent.symbol);
    return is_first == is_assignment(parent) ? tighter_than(own) : own;
  }
  case NodeKind::conditional:
    return is_first ? Precedence::logical_or : Precedence::assignment;
  case NodeKind::subscript:
    return is_first ? Precedence::postfix : Precedence::assignment;
  case NodeKind::cast:
    return parent.span && node.span && parent.span->end > node.span->end ? Precedence::assignment
                                                                         : Precedence::prefix;
  case NodeKind::prefix:
    return Precedence::prefix;
  case NodeKind::parentheses:
  case NodeKind::initializer_list:
  case NodeKind::throw_expression:
    return Precedence::assignment;
  default:
    return node.initialises != nullptr ? Precedence::assignment : Precedence::postfix;
  }
}

Code code_of(const Node& node) {
  return {std::string(node.text()), precedence_of(node)};
}

Code prefixed(std::string_view symbol, const Node& node) {
  const std::string operand = code_of(node).binding(Precedence::prefix);
  const bool would_double = symbol != "!" && symbol != "*" && operand.starts_with(symbol.back());
  return {std::string(symbol) + (would_double ? " " : "") + operand, Precedence::prefix};
}

} // namespace cmutate
