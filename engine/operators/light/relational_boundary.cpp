#include "engine/operators/light/light.hpp"
#include "engine/operators/purity.hpp"

namespace cmutate::operators {
namespace {

/// Floating-point numbers seldom meet a boundary exactly, so they are left to the full set.
void propose_relational_boundary(const Node& node, Edits& edits) {
  if (!node.is_binary({"<", "<=", ">", ">="})) return;
  const std::string symbol = node.symbol.size() == 1 ? node.symbol + "=" : node.symbol.substr(0, 1);
  if (!accepts_operator(node, symbol)) return;
  if (node.left().converted_type->kind == TypeKind::floating && !edits.options().is_thorough) return;

  Edit& edit = edits.swap_operator(node, symbol);
  if (is_repeatable(node)) edit.differs = parenthesised(node.left()) + " == " + parenthesised(node.right());
}

} // namespace

const Operator relational_boundary{.name = "relational-boundary",
                                   .set = OperatorSet::light,
                                   .summary = "Moves the boundary of a comparison by one",
                                   .before = "a < b",
                                   .after = "a <= b",
                                   .propose = propose_relational_boundary};

} // namespace cmutate::operators
