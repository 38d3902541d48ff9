#include "engine/mutants/operators/language/language.hpp"
#include "engine/mutants/operators/promotion.hpp"

namespace cmutate::operators {
namespace {

/// Declines an operand of another type, and a constant. Leaves `&&` and `||` to clause-constant, if that is
/// at work, whose mutants act alike.
void propose_operand_promotion(const Node& node, Edits& edits) {
  const bool is_logical = node.is_binary({"&&", "||"}) && !edits.options().asks_for("clause-constant");
  if (!is_logical && !node.is_binary({"+", "-", "*", "/", "%", "&", "|", "^"})) return;
  for (const Node* operand : node.children)
    if (!operand->is_constant) promote(*operand, node, edits);
}

} // namespace

const Operator operand_promotion{.name = "operand-promotion",
                                 .set = OperatorSet::full,
                                 .summary = "Keeps one operand and drops the other",
                                 .before = "a + b",
                                 .after = "a",
                                 .hint = "Test a case in which each operand makes a difference.",
                                 .propose = propose_operand_promotion,
                                 .limits = {.avoids_macro_bodies = true, .avoids_real_edits = true}};

} // namespace cmutate::operators
