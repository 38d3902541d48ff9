#include "engine/mutants/operators/purity.hpp"

#include <algorithm>
#include <set>

namespace cmutate {
namespace {

bool is_size_query(const Node& call) {
  static const std::set<std::string_view> queries = {"std::vector::size",
                                                     "std::vector::empty",
                                                     "std::basic_string::size",
                                                     "std::basic_string::length",
                                                     "std::basic_string::empty",
                                                     "std::basic_string_view::size",
                                                     "std::basic_string_view::empty",
                                                     "std::deque::size",
                                                     "std::deque::empty",
                                                     "std::map::size",
                                                     "std::map::empty",
                                                     "std::set::size",
                                                     "std::set::empty"};
  return call.entity != nullptr && queries.contains(call.entity->qualified_name);
}

bool has_no_effect(const Node& node) {
  const auto operands_have_none = [&] {
    return std::ranges::all_of(node.children, [](const Node* child) { return has_no_effect(*child); });
  };
  if (node.role == Role::callee) return node.kind == NodeKind::member && operands_have_none();
  const TypeKind type = node.type->kind;
  if (node.converts_by_call || node.type->is_volatile || type == TypeKind::dependent ||
      type == TypeKind::other)
    return false;
  switch (node.kind) {
  case NodeKind::integer_literal:
  case NodeKind::float_literal:
  case NodeKind::char_literal:
  case NodeKind::boolean_literal:
  case NodeKind::null_literal:
  case NodeKind::this_pointer:
  case NodeKind::name:
    return true;
  case NodeKind::type_query:
    return node.is_constant;
  case NodeKind::member:
  case NodeKind::parentheses:
  case NodeKind::conditional:
    return operands_have_none();
  case NodeKind::cast:
    return node.type->is_scalar() && operands_have_none();
  case NodeKind::call:
    return is_size_query(node) && operands_have_none();
  case NodeKind::subscript:
  case NodeKind::prefix:
  case NodeKind::binary: {
    const bool assigns = node.symbol == "++" || node.symbol == "--" || is_assignment(node);
    return node.entity == nullptr && !assigns && operands_have_none();
  }
  default:
    return false;
  }
}

bool cannot_trap(const Node& node) {
  if (node.is_constant) return true;
  const bool operands_cannot =
      std::ranges::all_of(node.children, [](const Node* child) { return cannot_trap(*child); });
  switch (node.kind) {
  case NodeKind::this_pointer:
  case NodeKind::parentheses:
    return operands_cannot;
  case NodeKind::name:
    // Another thread may own a static variable, and a reference may dangle.
    return node.entity != nullptr && !node.entity->is_static && !node.entity->type->is_reference;
  case NodeKind::prefix:
    return node.symbol == "!" && operands_cannot;
  case NodeKind::binary:
    return node.is_binary({"==", "!=", "<", "<=", ">", ">=", "&&", "||", "&", "|"}) && operands_cannot;
  default:
    return false;
  }
}

} // namespace

bool is_repeatable(const Node& node) {
  return node.span && node.type->is_scalar() && has_no_effect(node);
}

bool is_harmless(const Node& node) {
  return is_repeatable(node) && cannot_trap(node);
}

} // namespace cmutate
