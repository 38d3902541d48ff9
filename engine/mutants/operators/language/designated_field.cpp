#include "engine/mutants/operators/language/language.hpp"
#include "engine/mutants/operators/type_values.hpp"

#include <fmt/core.h>

namespace cmutate::operators {
namespace {

/// The field that `.field = value` names, if it is one of the list's own.
const Entity* designated_by(const Node& element) {
  if (element.kind != NodeKind::other_expression || element.children.size() != 1 || !element.span)
    return nullptr;
  return element.text().starts_with('.') ? element.left().initialises : nullptr;
}

/// With the comma that parts it from its neighbour.
Span span_to_drop(const Node& list, std::size_t index) {
  const Span own = *list.children[index]->span;
  if (index + 1 < list.children.size()) return {own.begin, list.children[index + 1]->span->begin};
  return {list.children[index - 1]->span->end, own.end};
}

/// Declines a value that the field has anyway, a field that cannot do without one, and a list in which other
/// elements would move up.
void propose_designated_field(const Node& node, Edits& edits) {
  if (node.kind != NodeKind::initializer_list || node.children.size() < 2) return;
  if (!std::ranges::all_of(node.children,
                           [](const Node* element) { return designated_by(*element) != nullptr; }))
    return;
  for (std::size_t index = 0; index < node.children.size(); ++index) {
    const Entity& field = *designated_by(*node.children[index]);
    const Node& value = node.children[index]->left();
    if (!field.type->has_empty_value || field.type->is_reference) continue;
    if (!field.has_initializer && is_value(value, {.text = "{}", .number = 0, .is_empty = true})) continue;
    const bool becomes_zero =
        !field.has_initializer && value.span && empty_stand_in(value, *field.type, "") == "0";
    Edit& edit = edits.replace(span_to_drop(node, index), "", becomes_zero ? &value : nullptr);
    if (becomes_zero)
      edit.stand_in = value.type->is_arithmetic() ? fmt::format("({})0", value.type->name) : "0";
    edit.hint = fmt::format("Check something that depends on the field `{}`.", field.name);
  }
}

} // namespace

const Operator designated_field{.name = "designated-field",
                                .set = OperatorSet::full,
                                .summary = "Drops one field of a designated initializer",
                                .before = "{.a = 1, .b = 2}",
                                .after = "{.b = 2}",
                                .hint = "Check something that depends on this field.",
                                .propose = propose_designated_field,
                                .limits = {.avoids_macro_bodies = true}};

} // namespace cmutate::operators
