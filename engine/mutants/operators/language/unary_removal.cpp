#include "engine/mutants/operators/language/language.hpp"
#include "engine/mutants/operators/usage.hpp"

namespace cmutate::operators {
namespace {

/// Where the operator also widens its operand or makes a value of it, `+` goes on doing that. Declines `-0`.
void propose_unary_removal(const Node& node, Edits& edits) {
  if (node.kind != NodeKind::prefix || (node.symbol != "-" && node.symbol != "~")) return;
  const Node& operand = node.left();
  if (!is_built_in(node) || (node.symbol == "-" && is_zero(operand))) return;
  const bool stands_alone = operand.type->is_same(*node.type) && (operand.is_constant || is_read(node));
  edits.replace(node.symbol_span, stands_alone ? "" : "+", &node);
}

} // namespace

const Operator unary_removal{.name = "unary-removal",
                             .set = OperatorSet::full,
                             .summary = "Removes a minus sign or a complement",
                             .before = "-x",
                             .after = "x",
                             .hint =
                                 "Use an operand other than 0, and check the sign or the bits of the result.",
                             .propose = propose_unary_removal,
                             .limits = {.avoids_real_edits = true}};

} // namespace cmutate::operators
