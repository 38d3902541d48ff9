#include "engine/mutants/operators/usage.hpp"

namespace cmutate {
namespace {

/// The type of the variable, member, parameter or result that it gives a value. Null if there is none.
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
    return parent.type->is_scalar() && parent.text().find('&') == std::string_view::npos;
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
  if (parent.kind == NodeKind::cast) return parent.type->kind == TypeKind::nothing;
  if (parent.is_binary({","})) return &node == &parent.left() || is_unused(parent);
  return parent.kind == NodeKind::parentheses && is_unused(parent);
}

bool is_copied(const Node& node) {
  if (node.parent == nullptr) return false;
  if (is_tested(node)) return true;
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
  if (node.role == Role::argument && (node.parent->entity == nullptr || node.parent->entity->has_rivals))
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

bool bars_zero(const Node& node) {
  if (node.parent == nullptr) return false;
  const Node& parent = *node.parent;
  if (parent.kind == NodeKind::parentheses || parent.kind == NodeKind::cast) return bars_zero(parent);
  if (parent.is_binary({"/", "%", "/=", "%="}) && &node == &parent.right())
    return parent.type->kind != TypeKind::floating;
  if (node.role != Role::argument || parent.entity == nullptr || !parent.entity->has_rivals) return false;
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

bool is_number(const Node& node) {
  if (node.type->kind != TypeKind::dependent) return node.type->is_arithmetic();
  const std::string& type = node.type->spelling;
  return type.ends_with("size_type") || type.ends_with("difference_type") || type.ends_with("index_type");
}

} // namespace cmutate
