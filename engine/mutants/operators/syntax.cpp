#include "engine/mutants/operators/syntax.hpp"

#include <algorithm>

namespace cmutate {

const Type& no_type() {
  static const Type none;
  return none;
}

bool Node::is_binary(std::initializer_list<std::string_view> symbols) const {
  return kind == NodeKind::binary && std::ranges::find(symbols, symbol) != symbols.end();
}

const Node* Node::child(Role wanted) const {
  const auto found = std::ranges::find(children, wanted, &Node::role);
  return found == children.end() ? nullptr : *found;
}

const Node& without_parentheses(const Node& node) {
  const bool wraps = node.kind == NodeKind::parentheses && !node.children.empty();
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): nodes live in their tree
  return wraps ? without_parentheses(node.left()) : node;
}

const Node& innermost_around(const Node& node, Span span) {
  const auto holds_span = [&](const Node* child) {
    return child->span && child->source.data() == node.source.data() && child->span->contains(span);
  };
  const auto child = std::ranges::find_if(node.children, holds_span);
  return child == node.children.end() ? node : innermost_around(**child, span);
}

std::vector<const Node*> arguments_of(const Node& call) {
  std::vector<const Node*> arguments;
  std::ranges::copy_if(call.children, std::back_inserter(arguments),
                       [](const Node* child) { return child->role == Role::argument; });
  return arguments;
}

const Node* receiver_of(const Node& call) {
  if (call.kind != NodeKind::call || call.left().kind != NodeKind::member) return nullptr;
  const Node* object = call.left().child(Role::operand);
  return object == nullptr || object->kind == NodeKind::this_pointer ? nullptr : object;
}

bool is_comparison(const Node& node) {
  return node.is_binary({"==", "!=", "<", "<=", ">", ">="});
}

bool is_increment(const Node& node) {
  return node.symbol == "++" || node.symbol == "--";
}

bool has_call_or_increment(const Node& node) {
  return any_node(node, [](const Node& part) { return part.kind == NodeKind::call || is_increment(part); });
}

bool is_assignment(const Node& node) {
  return node.kind == NodeKind::binary && node.symbol.ends_with('=') && !is_comparison(node);
}

bool is_built_in(const Node& node) {
  return node.entity == nullptr && !has_dependent_operand(node);
}

bool is_used_as_bool(const Node& node) {
  if (node.role == Role::condition) return true;
  if (node.parent == nullptr) return false;
  const Node& parent = *node.parent;
  if (parent.kind == NodeKind::parentheses) return is_used_as_bool(parent);
  const bool is_logical = parent.is_binary({"&&", "||"}) || parent.symbol == "!";
  return is_logical && parent.entity == nullptr && parent.type->is_arithmetic() &&
         !has_dependent_operand(parent);
}

bool is_discarded(const Node& node) {
  return node.is_expression() && (node.role == Role::statement || node.role == Role::body ||
                                  node.role == Role::otherwise || node.role == Role::step);
}

bool is_zero(const Node& node) {
  if (node.kind == NodeKind::null_literal || node.value == 0) return true;
  const bool wraps = node.kind == NodeKind::parentheses || node.kind == NodeKind::cast;
  return wraps && !node.children.empty() && is_zero(node.right());
}

bool has_dependent_operand(const Node& node) {
  return std::ranges::any_of(node.children,
                             [](const Node* operand) { return operand->type->kind == TypeKind::dependent; });
}

bool accepts_operator(const Node& node, std::string_view symbol) {
  if (node.entity == nullptr || node.is_rewritten) return true;
  return std::ranges::count(node.entity->sibling_operators, symbol) > 0;
}

} // namespace cmutate
