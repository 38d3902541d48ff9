#include "engine/operators/light/light.hpp"

namespace cmutate::operators {
namespace {

bool is_format_string(const Node& literal) {
  if (literal.converted_type->name.ends_with("format_string")) return true;
  const Node* call = literal.parent;
  if (literal.role != Role::argument || call->entity == nullptr) return false;
  const Entity& callee = *call->entity;
  if (callee.qualified_name.starts_with("fmt::")) return literal.text().find('{') != std::string_view::npos;
  // The callee is the first child, so this is the last argument before the `...`.
  const std::size_t last_named = callee.parameters.size();
  return callee.is_variadic && last_named < call->children.size() && call->children[last_named] == &literal &&
         literal.text().find('%') != std::string_view::npos;
}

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

/// A literal that is passed as an array is switched together with the call that takes it.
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

/// Keeps the literal's prefix and suffix. Declines format strings, whose arguments would be left over.
void propose_string_literal(const Node& node, Edits& edits) {
  if (node.kind != NodeKind::string_literal || is_format_string(node)) return;
  const std::string_view text = node.text();
  std::string_view prefix = text.substr(0, text.find('"'));
  const std::string_view suffix = text.substr(text.rfind('"') + 1);
  const std::string_view quoted = text.substr(prefix.size(), text.size() - prefix.size() - suffix.size());
  const bool is_raw = prefix.ends_with('R');
  if (is_raw && edits.options().skip_raw_strings) return;
  if (is_raw) prefix.remove_suffix(1);

  const bool is_empty = quoted == (is_raw ? "\"()\"" : "\"\"");
  edits.replace(node.span.value(), std::string(prefix) + (is_empty ? "\"x\"" : "\"\"") + std::string(suffix),
                switched_for_literal(node, edits.dialect()));
}

} // namespace

const Operator string_literal{.name = "string-literal",
                              .set = OperatorSet::light,
                              .summary = "Empties a string, or fills an empty one",
                              .before = R"("abc")",
                              .after = R"("")",
                              .propose = propose_string_literal};

} // namespace cmutate::operators
