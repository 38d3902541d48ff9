#include "engine/mutants/operators/flow.hpp"
#include "engine/mutants/operators/language/language.hpp"
#include "engine/mutants/operators/results.hpp"
#include "engine/mutants/operators/type_values.hpp"

#include <fmt/core.h>

namespace cmutate::operators {
namespace {

bool is_off_limits(const Entity& function) {
  return function.is_noreturn || function.qualified_name == "main" || function.name.starts_with('~');
}

void replace_lone_return(const Node& statement, Edits& edits) {
  const Node& result = statement.left();
  if (!result.span || result.value || result.kind == NodeKind::string_literal || is_zero(result)) return;
  for (const TypeValue& value : other_values(result, *statement.type, edits.dialect()))
    return_instead(statement, value, edits);
}

/// Declines `main`, coroutines, functions that never return, and bodies that are empty or return a constant.
/// Destructors are left to cleanup-removal.
void propose_function_body(const Node& node, Edits& edits) {
  if (!is_function_body(node) || node.children.empty() || !has_exact_end(node) ||
      is_off_limits(*node.parent->entity))
    return;
  const Type& result = *node.parent->type;
  const Node& first = node.left();
  if (result.kind == TypeKind::nothing) {
    if (holds(node, [](const Node& part) { return part.is_expression(); })) empty_body(node, edits);
  } else if (node.children.size() == 1 && first.kind == NodeKind::return_statement && first.is_written) {
    if (!first.children.empty()) replace_lone_return(first, edits);
  } else {
    const Node* switched = holds(node, elides_visible_copy) ? nullptr : &node;
    for (const TypeValue& value : other_values(node, result, edits.dialect()))
      edits.replace(*node.span, fmt::format("{{ return {}; }}", value.text), switched).replaces_body = true;
  }
}

} // namespace

const Operator function_body{.name = "function-body",
                             .set = OperatorSet::full,
                             .summary =
                                 "Empties a function, or makes it return a fixed value and nothing else",
                             .before = "{ ...; return total; }",
                             .after = "{ return 0; }",
                             .hint = "Check what this function does or returns; tests only run it.",
                             .propose = propose_function_body,
                             .limits = {.avoids_macro_bodies = true}};

} // namespace cmutate::operators
