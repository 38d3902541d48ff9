#include "engine/mutants/operators/light/light.hpp"
#include "engine/mutants/operators/purity.hpp"

#include <fmt/core.h>

namespace cmutate::operators {
namespace {

/// Declines a condition that declares a variable, and a value that the condition always has.
void propose_condition_constant(const Node& node, Edits& edits) {
  const Node* condition = node.child(Role::condition);
  if (condition == nullptr || !condition->span || node.child(Role::initializer) != nullptr) return;
  for (const bool value : {true, false}) {
    if ((value && node.is_loop()) || (condition->value && (*condition->value != 0) == value)) continue;
    if (condition->kind == NodeKind::boolean_literal && !edits.dialect().is_cxx) continue;
    Edit& edit = edits.replace(*condition, truth_literal(value, edits.dialect()));
    edit.hint = fmt::format("Test a case in which {} is {}, and check what that changes.", quoted(*condition),
                            !value);
    if (is_repeatable(*condition)) edit.differs = (value ? "!" : "!!") + parenthesised(*condition);
  }
}

} // namespace

const Operator condition_constant{
    .name = "condition-constant",
    .set = OperatorSet::light,
    .summary = "Makes a condition always true or always false, and a loop's always false",
    .before = "if (n > 0)",
    .after = "if (true)",
    .hint = "Test both outcomes of the condition.",
    .propose = propose_condition_constant};

} // namespace cmutate::operators
