#include "engine/mutants/operators/language/language.hpp"
#include "engine/mutants/operators/type_values.hpp"
#include "engine/mutants/operators/usage.hpp"

#include <fmt/core.h>

namespace cmutate::operators {
namespace {

std::optional<std::string> empty_argument(const Node& argument, const Type& parameter, const Entity& callee,
                                          const Dialect& dialect) {
  if (argument.type->is_arithmetic() && parameter.is_arithmetic()) {
    if (argument.type->kind == TypeKind::boolean) return truth_literal(false, dialect);
    const std::optional<Code> zero = bars_zero(argument) ? std::nullopt : number_for(argument, 0);
    return zero ? std::optional(zero->text) : std::nullopt;
  }
  if (callee.has_rivals) return std::nullopt;
  if (parameter.kind == TypeKind::pointer) return null_literal(dialect);
  const bool takes_braces =
      parameter.kind == TypeKind::record && parameter.has_empty_value && dialect.is_cxx_since(2011);
  return takes_braces && !is_value(argument, {.text = "{}", .is_empty = true}) ? std::optional("{}")
                                                                               : std::nullopt;
}

/// Declines the arguments of a `...`, those that the callee writes to, constants, and any change that could
/// call another overload.
void propose_argument_value(const Node& node, Edits& edits) {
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

} // namespace

const Operator argument_value{.name = "argument-value",
                              .set = OperatorSet::full,
                              .summary = "Passes a null pointer or an empty value in place of an argument",
                              .before = "send(message)",
                              .after = "send(nullptr)",
                              .hint = "Check something that depends on this argument.",
                              .propose = propose_argument_value,
                              .limits = {.avoids_macro_bodies = true, .avoids_real_edits = true}};

} // namespace cmutate::operators
