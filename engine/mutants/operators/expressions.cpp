#include "engine/mutants/operators/expressions.hpp"

#include "engine/support/text.hpp"

#include <algorithm>
#include <set>

namespace cmutate {
namespace {

/// The type of the variable, member, parameter or result that receives the node's value. Null if there is
/// none.
const Type* destination_of(const Node& node) {
  if (node.initialises != nullptr) return node.initialises->type;
  const Node& parent = *node.parent;
  if (node.role == Role::argument) return parameter_for(node);
  const bool is_returned = parent.kind == NodeKind::return_statement && parent.type != &no_type();
  const bool initializes = parent.kind == NodeKind::variable && node.role == Role::initializer;
  if (is_returned || initializes) return parent.type;
  return parent.is_binary({"="}) && &node == &parent.right() && is_built_in(parent) ? parent.left().type
                                                                                    : nullptr;
}

bool is_operand_by_value(const Node& node) {
  const Node& parent = *node.parent;
  const bool is_first = &node == parent.children.front();
  const bool is_pointer = node.type->kind == TypeKind::pointer;
  switch (parent.kind) {
  case NodeKind::binary:
    if (parent.symbol == "," || (is_first && is_assignment(parent))) return false;
    return is_built_in(parent) || (node.type->is_scalar() && parent.symbol != ">>");
  case NodeKind::prefix:
    return is_built_in(parent) && parent.symbol.size() == 1 && parent.symbol != "&";
  case NodeKind::subscript:
    return is_pointer || (!is_first && node.type->is_scalar());
  case NodeKind::member:
    return is_pointer;
  case NodeKind::cast:
    return parent.type->is_scalar() && !contains(parent.text(), "&");
  case NodeKind::switch_statement:
    return true;
  case NodeKind::call:
    return node.role == Role::argument && parent.entity != nullptr && parent.entity->is_variadic;
  default:
    return false;
  }
}

bool only_passes_it_on(const Node& parent) {
  return parent.kind == NodeKind::parentheses || parent.kind == NodeKind::conditional;
}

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
    const bool assigns = is_increment(node) || is_assignment(node);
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

const Type* parameter_for(const Node& argument) {
  if (argument.role != Role::argument || argument.parent->entity == nullptr) return nullptr;
  const std::vector<const Node*> arguments = arguments_of(*argument.parent);
  const auto position = static_cast<std::size_t>(std::ranges::find(arguments, &argument) - arguments.begin());
  const std::vector<const Type*>& parameters = argument.parent->entity->parameters;
  return position < parameters.size() ? parameters[position] : nullptr;
}

bool is_unused(const Node& node) {
  if (is_discarded(node)) return true;
  if (node.parent == nullptr) return false;
  const Node& parent = *node.parent;
  if (parent.kind == NodeKind::cast) return parent.type->kind == TypeKind::void_type;
  if (parent.is_binary({","})) return &node == &parent.left() || is_unused(parent);
  return parent.kind == NodeKind::parentheses && is_unused(parent);
}

bool is_copied(const Node& node) {
  if (node.parent == nullptr) return false;
  if (is_used_as_bool(node)) return true;
  if (only_passes_it_on(*node.parent)) return is_copied(*node.parent);
  const Type* destination = destination_of(node);
  return destination != nullptr ? !destination->is_reference : is_operand_by_value(node);
}

bool is_read(const Node& node) {
  if (is_copied(node)) return true;
  if (node.parent == nullptr) return false;
  const Node& parent = *node.parent;
  if (only_passes_it_on(parent)) return is_read(parent);
  if (parent.kind == NodeKind::binary)
    return node.type->is_standard() && parent.symbol != ">>" && parent.symbol != "," &&
           (&node == &parent.right() || is_comparison(parent) || parent.symbol == "+");
  const Type* destination = destination_of(node);
  return destination != nullptr && destination->is_const && parent.kind != NodeKind::return_statement;
}

bool is_converted_anyway(const Node& node) {
  if (node.parent == nullptr) return false;
  if (node.role == Role::argument && (node.parent->entity == nullptr || node.parent->entity->is_overloaded))
    return false;
  const Type* destination = destination_of(node);
  return destination != nullptr && destination->is_scalar() && !destination->is_deduced &&
         !destination->is_reference;
}

bool is_addressable(const Node& node) {
  const Node& bare = without_parentheses(node);
  const Entity* entity = bare.entity;
  switch (bare.kind) {
  case NodeKind::name:
    return entity != nullptr && !bare.is_constant && !entity->has_no_address &&
           (entity->kind == EntityKind::variable || entity->kind == EntityKind::parameter);
  case NodeKind::member: {
    const Node* object = bare.child(Role::operand);
    return entity != nullptr && entity->kind == EntityKind::field && !entity->has_no_address &&
           (object == nullptr || object->type->kind != TypeKind::record || is_addressable(*object));
  }
  case NodeKind::prefix:
    return bare.symbol == "*" && (is_built_in(bare) || (entity != nullptr && entity->type->is_reference));
  case NodeKind::subscript:
    return is_built_in(bare) || (entity != nullptr && entity->type->is_reference);
  case NodeKind::call:
    return entity != nullptr && entity->type->is_reference && !entity->type->spelling.ends_with("&&");
  default:
    return false;
  }
}

bool forbids_zero(const Node& node) {
  if (node.parent == nullptr) return false;
  const Node& parent = *node.parent;
  if (parent.kind == NodeKind::parentheses || parent.kind == NodeKind::cast) return forbids_zero(parent);
  if (parent.is_binary({"/", "%", "/=", "%="}) && &node == &parent.right())
    return parent.type->kind != TypeKind::floating;
  if (node.role != Role::argument || parent.entity == nullptr || !parent.entity->is_overloaded) return false;
  const Type* parameter = parameter_for(node);
  return parameter == nullptr || !parameter->is_same(*node.type);
}

bool is_temporary(const Node& node) {
  if (node.kind != NodeKind::construction || node.parent == nullptr || node.initialises != nullptr)
    return false;
  const NodeKind around = node.parent->kind;
  const bool is_operand = node.role == Role::argument || around == NodeKind::return_statement ||
                          around == NodeKind::throw_expression || around == NodeKind::binary;
  return is_operand && node.text().ends_with(')');
}

bool makes_temporary(const Node& node) {
  return any_node(node, [](const Node& part) {
    return part.kind == NodeKind::initializer_list || part.kind == NodeKind::construction ||
           part.converts_by_call ||
           (part.kind == NodeKind::call && part.type->kind == TypeKind::record && !part.type->is_reference);
  });
}

bool is_number(const Node& node) {
  if (node.type->kind != TypeKind::dependent) return node.type->is_arithmetic();
  const std::string& type = node.type->spelling;
  return type.ends_with("size_type") || type.ends_with("difference_type") || type.ends_with("index_type");
}

bool is_repeatable(const Node& node) {
  return node.span && node.type->is_scalar() && has_no_effect(node);
}

bool is_speculatable(const Node& node) {
  return is_repeatable(node) && cannot_trap(node);
}

} // namespace cmutate
