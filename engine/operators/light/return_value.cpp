#include "engine/operators/light/light.hpp"
#include "engine/operators/purity.hpp"
#include "engine/operators/type_values.hpp"

namespace cmutate::operators {
namespace {

/// A second `return` makes the compiler move a local object that it would have built in place.
bool elides_visible_copy(const Node& statement, const Node& result) {
  const Entity* variable = without_parentheses(result).entity;
  return statement.type->has_own_copy && variable != nullptr && variable->kind == EntityKind::variable &&
         variable->is_local && !variable->is_static;
}

std::string when_result_differs(const Node& statement, const Node& result, const TypeValue& value) {
  if (!value.number || result.is_constant || !is_repeatable(result)) return {};
  if (statement.type->kind == TypeKind::boolean)
    return (value.number == 1 ? "!" : "!!") + parenthesised(result);
  return parenthesised(result) + " != " + value.text;
}

/// One value that differs from the original, or both for `bool`; in the full set, all that its type has.
void propose_return_value(const Node& node, Edits& edits) {
  if (node.kind != NodeKind::return_statement || node.children.empty()) return;
  const Node& result = node.left();
  // C's `true` is an integer, and swapping it is another operator's work.
  if (!result.span || (result.kind == NodeKind::boolean_literal && !edits.dialect().is_cxx)) return;
  for (const TypeValue& value : values_of(*node.type, edits.dialect())) {
    if (is_value(result, value)) continue;
    edits.replace(*result.span, value.text, elides_visible_copy(node, result) ? nullptr : &node).differs =
        when_result_differs(node, result, value);
    if (node.type->kind != TypeKind::boolean && !edits.options().is_thorough) return;
  }
}

} // namespace

const Operator return_value{.name = "return-value",
                            .set = OperatorSet::light,
                            .summary = "Returns a fixed value of the function's type",
                            .before = "return total;",
                            .after = "return 0;",
                            .propose = propose_return_value};

} // namespace cmutate::operators
