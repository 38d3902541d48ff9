#include "engine/mutants/operators/string_switch.hpp"

namespace cmutate {
namespace {

/// Whether a pointer to the text would do as well as the array, whose type holds its length.
bool pointer_will_do(const Node& node, const Dialect& dialect) {
  if (node.decayed_type != nullptr) {
    // Only a literal itself may lose its `const`.
    const Type* target = node.converted_type->element;
    return !dialect.is_cxx || node.converted_type->kind != TypeKind::pointer || target == nullptr ||
           target->is_const;
  }
  if (node.converts_by_call) return node.converted_type->name.starts_with("std::");
  const Node* parent = node.parent;
  if (parent == nullptr) return false;
  switch (parent->kind) {
  case NodeKind::parentheses:
    return pointer_will_do(*parent, dialect);
  case NodeKind::conditional:
    // Arrays of two lengths have only a pointer in common.
    return parent->children[1]->type->spelling != parent->right().type->spelling ||
           pointer_will_do(*parent, dialect);
  case NodeKind::other_expression:
    // `.name = "text"`
    return parent->parent != nullptr && parent->parent->kind == NodeKind::initializer_list &&
           parent->type->kind == TypeKind::nothing && pointer_will_do(*parent, dialect);
  case NodeKind::initializer_list:
    // Braces that call a constructor have no type.
    while (parent->type->kind == TypeKind::nothing && parent->parent != nullptr) parent = parent->parent;
    return !parent->type->holds_characters;
  case NodeKind::construction:
    return parent->type->name.starts_with("std::") || parent->type->kind == TypeKind::dependent;
  case NodeKind::variable:
  case NodeKind::return_statement:
    return parent->type->kind != TypeKind::array && !parent->type->is_reference && parent->type != &no_type();
  default:
    return false;
  }
}

} // namespace

const Node* switched_for_literal(const Node& literal, const Dialect& dialect) {
  if (literal.type->kind != TypeKind::array || pointer_will_do(literal, dialect)) return &literal;
  const Node* parent = literal.parent;
  if (parent != nullptr && parent->kind == NodeKind::construction && parent->parent != nullptr) {
    // Only a temporary object is an expression of its own.
    const Node* around = parent->parent;
    if (around->kind == NodeKind::cast) return around;
    const bool is_temporary = parent->role == Role::argument || around->kind == NodeKind::return_statement;
    return is_temporary && parent->text().ends_with(')') ? parent : nullptr;
  }
  const bool is_passed =
      parent != nullptr && (parent->kind == NodeKind::call || parent->kind == NodeKind::binary ||
                            parent->kind == NodeKind::subscript || parent->kind == NodeKind::cast);
  return is_passed ? parent : nullptr;
}

} // namespace cmutate
