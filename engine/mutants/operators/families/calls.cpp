// Operators that change the result or the arguments of any call.

#include "engine/mutants/operators/common_edits.hpp"
#include "engine/mutants/operators/expressions.hpp"
#include "engine/mutants/operators/families/families.hpp"
#include "engine/mutants/operators/type_values.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <set>

namespace cmutate::operators {

// ---- call-result

static void replace_predicate(const Node& call, Edits& edits) {
  force_true_and_false(call, edits);
  // negation-removal already removes a `!` before the call.
  if (call.parent->symbol != "!") edits.replace(call, prefixed("!", call));
}

/// Takes calls that return a number, a truth value or a pointer by value.
static void propose_call_result(const Node& node, Edits& edits) {
  if (node.kind != NodeKind::call || node.entity == nullptr || is_unused(node)) return;
  const Type& type = *node.type;
  if (node.entity->type->is_reference || node.entity->name.starts_with("__builtin") || !type.is_scalar())
    return;
  if (is_used_as_bool(node) || (type.kind == TypeKind::boolean && edits.dialect().is_cxx)) {
    replace_predicate(node, edits);
  } else if (type.kind == TypeKind::pointer) {
    if (is_converted_anyway(node) && node.converted_type->kind == TypeKind::pointer)
      edits.replace(node, null_literal(edits.dialect()));
  } else {
    for (const int number : {0, 42})
      if (const std::optional<Code> code = number_for(node, number);
          code && (number != 0 || !forbids_zero(node)))
        edits.replace(node, *code);
  }
}

const Operator call_result{.name = "call-result",
                           .summary = "Uses a fixed value in place of a call, or negates a predicate",
                           .before = "size = count(items)",
                           .after = "size = 0",
                           .hint = "Test a case in which the result of this call makes a difference.",
                           .propose = propose_call_result,
                           .limits = {.avoids_macro_bodies = true, .avoids_real_edits = true}};

// ---- call-unwrap

/// Unwrapping these calls would change no value.
static bool only_moves(const Entity& callee) {
  return callee.qualified_name == "std::move" || callee.qualified_name == "std::forward" ||
         callee.name.starts_with("__builtin");
}

/// Keeps the receiver or else the first argument that has the result's type and is no constant. In a chain of
/// calls whose result is discarded, drops the last call.
static void propose_call_unwrap(const Node& node, Edits& edits) {
  if (node.kind != NodeKind::call || node.entity == nullptr || only_moves(*node.entity)) return;
  std::vector<const Node*> parts = arguments_of(node);
  const Node* receiver = receiver_of(node);
  if (receiver != nullptr) parts.insert(parts.begin(), receiver);
  const auto found = std::ranges::find_if(parts, [&](const Node* part) {
    return part->type->is_same(*node.type) && part->span && !part->is_constant && part->symbol != "->";
  });
  if (found == parts.end()) return;
  if (!is_discarded(node))
    promote(**found, node, edits);
  else if (*found == receiver && receiver->kind == NodeKind::call)
    edits.replace(node, code_of(*receiver));
}

const Operator call_unwrap{.name = "call-unwrap",
                           .summary = "Uses the object or an argument of a call in place of its result",
                           .before = "trim(name)",
                           .after = "name",
                           .hint = "Test with a value that this call changes, and check the outcome.",
                           .propose = propose_call_unwrap,
                           .limits = {.avoids_macro_bodies = true, .avoids_real_edits = true}};

// ---- argument-value

static std::optional<std::string> empty_argument(const Node& argument, const Type& parameter,
                                                 const Entity& callee, const Dialect& dialect) {
  if (argument.type->is_arithmetic() && parameter.is_arithmetic()) {
    if (argument.type->kind == TypeKind::boolean) return truth_literal(false, dialect);
    const std::optional<Code> zero = forbids_zero(argument) ? std::nullopt : number_for(argument, 0);
    return zero ? std::optional(zero->text) : std::nullopt;
  }
  if (callee.is_overloaded) return std::nullopt;
  if (parameter.kind == TypeKind::pointer) return null_literal(dialect);
  const bool takes_braces =
      parameter.kind == TypeKind::record && parameter.has_empty_value && dialect.is_cxx_since(2011);
  return takes_braces && !is_value(argument, {.text = "{}", .is_empty = true}) ? std::optional("{}")
                                                                               : std::nullopt;
}

/// Leaves the only element of a list to initializer-list.
static void empty_element(const Node& element, Edits& edits) {
  const Type& field = *element.field_type;
  if (!element.span || element.is_constant || field.is_reference || element.parent->children.size() < 2)
    return;
  std::optional<Code> empty;
  if (field.kind == TypeKind::pointer && element.type->kind == TypeKind::pointer)
    empty = Code{null_literal(edits.dialect())};
  else if (field.is_arithmetic() && element.type->kind == TypeKind::boolean)
    empty = Code{truth_literal(false, edits.dialect())};
  else if (field.is_arithmetic() && element.type->is_arithmetic())
    empty = number_for(element, 0);
  if (empty)
    edits.replace(element, empty->text).hint =
        fmt::format("Check something that depends on the element {}.", quoted(element));
}

/// Declines the arguments of a `...`, those that the callee writes to, constants, and any change that could
/// call another overload.
static void propose_argument_value(const Node& node, Edits& edits) {
  if (node.kind == NodeKind::initializer_list)
    for (const Node* element : node.children)
      if (element->field_type != nullptr) empty_element(*element, edits);
  if (node.kind != NodeKind::call || node.entity == nullptr || node.entity->name.starts_with("__builtin"))
    return;
  for (const Node* argument : arguments_of(node)) {
    const Type* parameter = parameter_for(*argument);
    if (parameter == nullptr || (parameter->is_reference && !parameter->is_const)) continue;
    if (!argument->span || argument->value || is_zero(*argument) ||
        argument->kind == NodeKind::string_literal)
      continue;
    if (const auto empty = empty_argument(*argument, *parameter, *node.entity, edits.dialect()))
      edits.replace(*argument->span, *empty, &node).hint =
          fmt::format("Check something that depends on the argument {}.", quoted(*argument));
  }
}

const Operator argument_value{.name = "argument-value",
                              .summary = "Passes a null pointer or an empty value in place of an argument",
                              .before = "send(message)",
                              .after = "send(nullptr)",
                              .hint = "Check something that depends on this argument.",
                              .propose = propose_argument_value,
                              .limits = {.avoids_macro_bodies = true, .avoids_real_edits = true}};

// ---- argument-removal

/// Declines an argument that equals the default, and the project's own overloaded functions, where another
/// overload could be called.
static void propose_argument_removal(const Node& node, Edits& edits) {
  if (node.kind != NodeKind::call || node.entity == nullptr) return;
  const Entity& callee = *node.entity;
  const std::vector<const Node*> arguments = arguments_of(node);
  const std::size_t required = callee.parameters.size() - callee.defaults.size();
  if (arguments.size() <= required || arguments.size() > callee.parameters.size()) return;
  if (callee.is_overloaded && !callee.is_system) return;
  const Node& last = *arguments.back();
  const std::optional<std::int64_t> usual = callee.defaults[arguments.size() - required - 1];
  if (!last.span || (usual ? last.value == usual : is_zero(last) && !last.type->is_arithmetic())) return;
  const std::optional<Span> before =
      arguments.size() > 1 ? arguments[arguments.size() - 2]->span : Span{0, last.span->begin};
  if (before) edits.replace({before->end, last.span->end}, "", &node);
}

const Operator argument_removal{.name = "argument-removal",
                                .summary = "Drops a last argument that has a default",
                                .before = "text.substr(at, n)",
                                .after = "text.substr(at)",
                                .hint = "Test a case in which this argument acts otherwise than its default.",
                                .propose = propose_argument_removal,
                                .limits = {.avoids_macro_bodies = true, .avoids_real_edits = true}};

// ---- argument-swap

static bool ignores_order(const Entity& callee) {
  static const std::set<std::string> names = {"min",     "max",        "fmin",   "fmax",  "minmax", "swap",
                                              "hypot",   "gcd",        "lcm",    "equal", "equals", "strcmp",
                                              "strncmp", "strcasecmp", "memcmp", "calloc"};
  return names.contains(to_lower(callee.name));
}

static bool are_alike(const Type& one, const Type& other) {
  return one.is_same(other) && one.is_reference == other.is_reference &&
         (!one.is_reference || one.is_const == other.is_const);
}

static void swap_texts(const Node& first, const Node& second, const Node* switched, Edits& edits) {
  if (!first.span || !second.span || first.span->end > second.span->begin || first.text() == second.text())
    return;
  const std::string_view between = Span{first.span->end, second.span->begin}.in(first.source);
  edits
      .replace({first.span->begin, second.span->end},
               fmt::format("{}{}{}", second.text(), between, first.text()), switched)
      .hint = fmt::format("Test with {} different from {}, and check which went where.", quoted(first),
                          quoted(second));
}

static void swap_arguments(const Node& call, Edits& edits) {
  const std::vector<const Node*> arguments = arguments_of(call);
  for (std::size_t index = 1; index < arguments.size(); ++index) {
    const Node& first = *arguments[index - 1];
    const Node& second = *arguments[index];
    const Type* parameter = parameter_for(second);
    if (parameter == nullptr || !are_alike(*parameter_for(first), *parameter)) continue;
    // Swapping the two ends of a range would give no valid range.
    if (call.entity->qualified_name.starts_with("std::") && !parameter->is_arithmetic()) continue;
    const bool is_written_to = parameter->is_reference && !parameter->is_const;
    if (is_written_to && is_addressable(first) != is_addressable(second)) continue;
    if (first.value && first.value == second.value) continue;
    if (!call.entity->is_overloaded || first.type->is_same(*second.type))
      swap_texts(first, second, &call, edits);
  }
}

/// Declines two constants, since each pair in a table would need a real edit.
static void swap_elements(const Node& list, Edits& edits) {
  // Braces alone are no expression, and cannot be switched.
  const Node* user = list.parent;
  const bool is_switchable = user != nullptr && ((user->kind == NodeKind::cast && edits.dialect().is_cxx) ||
                                                 user->kind == NodeKind::return_statement);
  for (std::size_t index = 1; index < list.children.size(); ++index) {
    const Node& first = *list.children[index - 1];
    const Node& second = *list.children[index];
    if (second.field_type != nullptr && are_alike(*first.field_type, *second.field_type) &&
        (!first.is_constant || !second.is_constant))
      swap_texts(first, second, is_switchable ? user : nullptr, edits);
  }
}

/// Declines functions whose result does not depend on the order.
static void propose_argument_swap(const Node& node, Edits& edits) {
  if ((node.kind == NodeKind::call || is_temporary(node)) && node.entity != nullptr &&
      !ignores_order(*node.entity))
    swap_arguments(node, edits);
  if (node.kind == NodeKind::initializer_list) swap_elements(node, edits);
  if (node.kind != NodeKind::variable) return;
  for (std::size_t index = 1; index < node.children.size(); ++index) {
    const Node& first = *node.children[index - 1];
    const Node& second = *node.children[index];
    if (first.kind == NodeKind::other_declaration && second.kind == first.kind &&
        first.type->is_same(*second.type))
      swap_texts(first, second, nullptr, edits);
  }
}

const Operator argument_swap{
    .name = "argument-swap",
    .summary = "Swaps two neighbouring arguments, or names of a structured binding, of one type",
    .before = "divide(a, b)",
    .after = "divide(b, a)",
    .hint = "Test with two different values here, and check which went where.",
    .propose = propose_argument_swap,
    .limits = {.avoids_macro_bodies = true}};

} // namespace cmutate::operators
