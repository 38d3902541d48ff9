// Operators that change the value which a variable or member is given.

#include "engine/mutants/operators/families/families.hpp"
#include "engine/mutants/operators/type_values.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

namespace cmutate::operators {

// ---- assignment-value

/// The simplest value of the type that the expression does not already have.
static std::optional<TypeValue> replacing(const Node& value, const Type& type, const Dialect& dialect) {
  if (type.is_reference || type.is_deduced || !value.span || value.kind == NodeKind::initializer_list)
    return std::nullopt;
  // Braces may suit more than one of a class's own assignments.
  if (type.kind == TypeKind::record && !type.is_standard() && !type.is_plain) return std::nullopt;
  if (type.is_integer() && is_zero(value)) return TypeValue{.text = "42"};
  std::vector<TypeValue> values = other_values(value, type, dialect);
  if (type.kind == TypeKind::boolean) std::ranges::reverse(values);
  return values.empty() ? std::nullopt : std::optional(values.front());
}

static void change_initializer(const Node& variable, const Node& value, Edits& edits) {
  if (!value.span || !trim(value.source.substr(0, value.span->begin)).ends_with('=')) return;
  const Type& type = *variable.type;
  const std::optional<TypeValue> other = replacing(value, type, edits.dialect());
  if (!other) return;
  if (type.kind == TypeKind::record) {
    const std::string empty = empty_value_text(value, type, variable.entity->name);
    if (other->is_empty && !empty.empty() && edits.dialect().is_cxx)
      edits.replace(value, other->text).switched_text = empty;
  } else if (value.type->is_same(type) || !empty_value_text(value, type, "").empty()) {
    // `?:` gives a literal and a pointer a common type only if the pointer is to `const`.
    if (other->text != "\"\"" || value.decayed_type != nullptr || value.type->is_same(type))
      edits.replace(value, other->text);
  }
}

/// Declines references, `auto` and default arguments.
static void propose_assignment_value(const Node& node, Edits& edits) {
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

const Operator assignment_value{.name = "assignment-value",
                                .summary = "Assigns an empty value, or 42 in place of 0",
                                .before = "x = price * count",
                                .after = "x = 0",
                                .hint = "Check something that depends on the value assigned here.",
                                .propose = propose_assignment_value,
                                .limits = {.avoids_macro_bodies = true, .avoids_real_edits = true}};

// ---- member-initializer

/// The one value between the brackets. Null if there are none, or several.
static const Node* value_in(const Node& initializer) {
  const bool holds_values = initializer.kind == NodeKind::initializer_list ||
                            (initializer.kind == NodeKind::construction && !initializer.children.empty() &&
                             initializer.text().starts_with(initializer.initialises->name));
  if (!holds_values) return &initializer;
  return initializer.children.size() == 1 ? &initializer.left() : nullptr;
}

static bool stands_in_brackets(const Node& value) {
  const std::string_view before = trim(value.source.substr(0, value.span->begin));
  return before.ends_with('(') || before.ends_with('{');
}

/// Empty brackets value-initialise the member, so it is never left unset. Declines references, and classes
/// for which empty brackets may not compile.
static void propose_member_initializer(const Node& node, Edits& edits) {
  if (node.kind != NodeKind::function) return;
  for (const Node* initializer : node.children) {
    const Entity* member = initializer->initialises;
    const Node* value = member == nullptr ? nullptr : value_in(*initializer);
    if (value == nullptr || !value->span || is_zero(*value) || !stands_in_brackets(*value)) continue;
    if (const std::string empty = empty_value_text(*value, *member->type, "this->" + member->name);
        !empty.empty()) {
      // The switch's `?:` would promote a narrow type to `int`, which braces refuse to narrow again.
      const bool is_braced = initializer->kind == NodeKind::initializer_list && member->type->is_arithmetic();
      edits.replace(*value, "").switched_text = is_braced ? fmt::format("({})0", value->type->name) : empty;
    }
  }
}

const Operator member_initializer{
    .name = "member-initializer",
    .summary = "Drops the value of a member in a constructor's list",
    .before = ": size_(n)",
    .after = ": size_()",
    .hint = "Construct the object with a value that is not empty or zero, and check that it kept it.",
    .propose = propose_member_initializer,
    .limits = {.avoids_macro_bodies = true, .avoids_real_edits = true}};

// ---- initializer-list

static bool is_all_zero(const Node& node) {
  const bool is_made_of_parts =
      node.kind == NodeKind::initializer_list || node.kind == NodeKind::other_expression;
  return is_zero(node) || (is_made_of_parts && std::ranges::all_of(node.children, [](const Node* part) {
                             return is_all_zero(*part);
                           }));
}

/// Whether the elements decide the variable's type, as in `int a[] = {1}` or `std::vector v{1}`.
static bool is_typed_by_elements(const Node& variable, const Node& list) {
  const std::string_view head = Span{variable.span->begin, list.span->begin}.in(list.source);
  const Type& type = *variable.type;
  const bool lacks_arguments =
      !type.arguments.empty() && !contains(head, "<") && contains(type.spelling, "<");
  return type.is_deduced || lacks_arguments || contains(head, "[]");
}

/// The node that stands for the object made from the braces: the list, or a constructor that takes the list.
static const Node& made_by(const Node& list) {
  const Node& parent = *list.parent;
  const bool is_taken =
      parent.kind == NodeKind::construction && parent.children.size() == 1 && parent.text().ends_with('}');
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): nodes live in their tree
  return is_taken ? parent : list;
}

static bool is_passed_safely(const Node& argument) {
  return argument.role == Role::argument && argument.parent->kind == NodeKind::call &&
         argument.parent->entity != nullptr && !argument.parent->entity->is_overloaded;
}

/// Takes the outermost list of a container, array or structure. Before C23, an empty list is `{0}`.
static void propose_initializer_list(const Node& node, Edits& edits) {
  if (node.kind != NodeKind::initializer_list || !node.text().starts_with('{') || is_all_zero(node)) return;
  const Node& made = made_by(node);
  const Node& user = *made.parent;
  const bool declares = user.kind == NodeKind::variable;
  const Type& type = declares ? *user.type : *made.converted_type;
  if (!type.has_empty_value || type.is_scalar()) return;
  const std::string empty = edits.dialect().is_cxx || edits.dialect().year >= 2023 ? "{}" : "{0}";
  if (declares && user.span && !is_typed_by_elements(user, node)) edits.replace(*node.span, empty, nullptr);
  const bool is_assigned = user.is_binary({"="}) && (type.is_standard() || type.is_plain);
  if (user.kind == NodeKind::return_statement || is_assigned || is_passed_safely(made))
    edits.replace(*node.span, empty, &user);
}

const Operator initializer_list{.name = "initializer-list",
                                .summary = "Empties a list in braces",
                                .before = "{1, 2, 3}",
                                .after = "{}",
                                .hint = "Check something that depends on the elements of this list.",
                                .propose = propose_initializer_list,
                                .limits = {.avoids_macro_bodies = true}};

// ---- designated-field

/// The field that `.field = value` names, if it is one of the list's own.
static const Entity* designated_by(const Node& element) {
  if (element.kind != NodeKind::other_expression || element.children.size() != 1 || !element.span)
    return nullptr;
  return element.text().starts_with('.') ? element.left().initialises : nullptr;
}

/// The element's span, with the comma between it and its neighbour.
Span span_to_drop(const Node& list, std::size_t index) {
  const Span own = *list.children[index]->span;
  if (index + 1 < list.children.size()) return {own.begin, list.children[index + 1]->span->begin};
  return {list.children[index - 1]->span->end, own.end};
}

/// Declines a value that the field has anyway, a field that needs a value, and a list with undesignated
/// elements, which would move up.
static void propose_designated_field(const Node& node, Edits& edits) {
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
        !field.has_initializer && value.span && empty_value_text(value, *field.type, "") == "0";
    Edit& edit = edits.replace(span_to_drop(node, index), "", becomes_zero ? &value : nullptr);
    if (becomes_zero)
      edit.switched_text = value.type->is_arithmetic() ? fmt::format("({})0", value.type->name) : "0";
    edit.hint = fmt::format("Check something that depends on the field `{}`.", field.name);
  }
}

const Operator designated_field{.name = "designated-field",
                                .summary = "Drops one field of a designated initializer",
                                .before = "{.a = 1, .b = 2}",
                                .after = "{.b = 2}",
                                .hint = "Check something that depends on this field.",
                                .propose = propose_designated_field,
                                .limits = {.avoids_macro_bodies = true}};

} // namespace cmutate::operators
