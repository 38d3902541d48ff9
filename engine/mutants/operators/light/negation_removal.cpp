#include "engine/mutants/operators/light/light.hpp"

namespace cmutate::operators {
namespace {

/// Where the `!` also turns its operand into a truth value, a second one undoes it instead.
void propose_negation_removal(const Node& node, Edits& edits) {
  if (node.kind != NodeKind::prefix || node.symbol != "!") return;
  if (node.entity != nullptr && node.type->kind != TypeKind::boolean) return;
  const Node& operand = node.left();
  // A class with its own `!` may not convert to `bool`, and a variable would be passed by reference.
  const bool is_bool = operand.type->kind == TypeKind::boolean;
  const bool is_passed = node.role == Role::argument || node.role == Role::initializer;
  const bool stands_alone = node.entity == nullptr && (is_tested(node) || (is_bool && !is_passed));
  edits.replace(node.symbol_span, stands_alone ? "" : "!!", &node);
}

} // namespace

const Operator negation_removal{.name = "negation-removal",
                                .set = OperatorSet::light,
                                .summary = "Removes a logical not",
                                .before = "!done",
                                .after = "done",
                                .hint =
                                    "Test both values of the operand, and check that the outcomes differ.",
                                .propose = propose_negation_removal};

} // namespace cmutate::operators
