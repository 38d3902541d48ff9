#include "engine/mutants/operators/language/language.hpp"
#include "engine/mutants/operators/type_values.hpp"
#include "engine/support/text.hpp"

namespace cmutate::operators {
namespace {

/// The plainest value of the type that the expression does not have.
std::optional<TypeValue> replacing(const Node& value, const Type& type, const Dialect& dialect) {
  if (type.is_reference || type.is_deduced || !value.span || value.kind == NodeKind::initializer_list)
    return std::nullopt;
  // Braces may suit more than one of a class's own assignments.
  if (type.kind == TypeKind::record && !type.is_standard() && !type.is_plain) return std::nullopt;
  if (type.is_integer() && is_zero(value)) return TypeValue{.text = "42"};
  std::vector<TypeValue> values = other_values(value, type, dialect);
  if (type.kind == TypeKind::boolean) std::ranges::reverse(values);
  return values.empty() ? std::nullopt : std::optional(values.front());
}

void change_initializer(const Node& variable, const Node& value, Edits& edits) {
  if (!value.span || !trim(value.source.substr(0, value.span->begin)).ends_with('=')) return;
  const Type& type = *variable.type;
  const std::optional<TypeValue> other = replacing(value, type, edits.dialect());
  if (!other) return;
  if (type.kind == TypeKind::record) {
    const std::string empty = empty_stand_in(value, type, variable.entity->name);
    if (other->is_empty && !empty.empty() && edits.dialect().is_cxx)
      edits.replace(value, other->text).stand_in = empty;
  } else if (value.type->is_same(type) || !empty_stand_in(value, type, "").empty()) {
    // `?:` gives a literal and a pointer a common type only if the pointer is to `const`.
    if (other->text != "\"\"" || value.decayed_type != nullptr || value.type->is_same(type))
      edits.replace(value, other->text);
  }
}

/// Declines references, `auto` and default arguments.
void propose_assignment_value(const Node& node, Edits& edits) {
  if (node.is_binary({"="}) && !has_dependent_operand(node)) {
    Type target = *node.left().type;
    target.is_reference = target.is_deduced = false;
    if (const std::optional<TypeValue> other = replacing(node.right(), target, edits.dialect()))
      edits.replace(*node.right().span, other->text, &node);
  }
  const Node* value = node.kind == NodeKind::variable ? node.child(Role::initializer) : nullptr;
  if (value != nullptr && node.entity->kind != EntityKind::parameter &&
      node.entity->kind != EntityKind::enumerator)
    change_initializer(node, *value, edits);
}

} // namespace

const Operator assignment_value{.name = "assignment-value",
                                .set = OperatorSet::full,
                                .summary = "Assigns an empty value, or 42 in place of 0",
                                .before = "x = price * count",
                                .after = "x = 0",
                                .hint = "Check something that depends on the value assigned here.",
                                .propose = propose_assignment_value,
                                .limits = {.avoids_macro_bodies = true, .avoids_real_edits = true}};

} // namespace cmutate::operators
