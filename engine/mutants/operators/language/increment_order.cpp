#include "engine/mutants/operators/language/language.hpp"
#include "engine/mutants/operators/usage.hpp"

namespace cmutate::operators {
namespace {

/// Of a class, only the postfix form is changed: every class that has it has the other too.
void propose_increment_order(const Node& node, Edits& edits) {
  if ((node.symbol != "++" && node.symbol != "--") || is_unused(node) || has_dependent_operand(node)) return;
  const Node& operand = node.left();
  if (node.kind == NodeKind::prefix) {
    if (is_built_in(node) && is_copied(node))
      edits.replace(node, Code{code_of(operand).binding(Precedence::postfix) + node.symbol});
    return;
  }
  const bool is_followed = node.parent->kind == NodeKind::prefix && node.parent->symbol == "*";
  if (is_followed ? node.type->is_same(*operand.type) && node.type->is_copyable : is_copied(node))
    edits.replace(node, prefixed(node.symbol, operand));
}

} // namespace

const Operator increment_order{
    .name = "increment-order",
    .set = OperatorSet::full,
    .summary = "Swaps i++ with ++i where the value is used",
    .before = "a[i++]",
    .after = "a[++i]",
    .hint = "Check the value that this expression gives, not only the variable afterwards.",
    .propose = propose_increment_order,
    .limits = {.avoids_macro_bodies = true}};

} // namespace cmutate::operators
