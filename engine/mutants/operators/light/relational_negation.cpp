#include "engine/mutants/operators/light/light.hpp"

namespace cmutate::operators {
namespace {

/// Declines an overloaded comparison whose opposite is not declared beside it.
void propose_relational_negation(const Node& node, Edits& edits) {
  if (!node.is_binary({"<", "<=", ">", ">="})) return;
  std::string symbol = node.symbol.starts_with('<') ? ">" : "<";
  if (node.symbol.size() == 1) symbol += '=';
  if (accepts_operator(node, symbol)) edits.swap_operator(node, symbol);
}

} // namespace

const Operator relational_negation{
    .name = "relational-negation",
    .set = OperatorSet::light,
    .summary = "Turns a comparison into its opposite",
    .before = "a < b",
    .after = "a >= b",
    .hint = "Test a value on each side of the limit, and check that the outcomes differ.",
    .propose = propose_relational_negation};

} // namespace cmutate::operators
