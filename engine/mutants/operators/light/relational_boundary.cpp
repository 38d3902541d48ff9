#include "engine/mutants/operators/light/light.hpp"
#include "engine/mutants/operators/purity.hpp"

#include <fmt/core.h>

namespace cmutate::operators {
namespace {

/// Floating-point numbers seldom meet a boundary exactly, so they are left to the full set.
void propose_relational_boundary(const Node& node, Edits& edits) {
  if (!node.is_binary({"<", "<=", ">", ">="})) return;
  const std::string symbol = node.symbol.size() == 1 ? node.symbol + "=" : node.symbol.substr(0, 1);
  if (!accepts_operator(node, symbol)) return;

  Edit& edit = edits.swap_operator(node, symbol);
  edit.is_thorough = node.left().converted_type->kind == TypeKind::floating;
  edit.hint = fmt::format("Test with {} equal to {}.", quoted(node.left()), quoted(node.right()));
  if (is_repeatable(node)) edit.differs = parenthesised(node.left()) + " == " + parenthesised(node.right());
}

} // namespace

const Operator relational_boundary{.name = "relational-boundary",
                                   .set = OperatorSet::light,
                                   .summary = "Moves the boundary of a comparison by one",
                                   .before = "a < b",
                                   .after = "a <= b",
                                   .hint = "Test the case in which both sides are equal.",
                                   .propose = propose_relational_boundary};

} // namespace cmutate::operators
