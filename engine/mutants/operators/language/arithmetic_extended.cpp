#include "engine/mutants/operators/language/language.hpp"
#include "engine/mutants/operators/usage.hpp"

namespace cmutate::operators {
namespace {

/// Takes only numbers. Declines a constant zero divisor, and `%` for all but integers.
void propose_arithmetic_extended(const Node& node, Edits& edits) {
  if (!node.is_binary({"+", "-", "/"}) || !is_number(node.left()) || !is_number(node.right())) return;
  if (node.symbol == "+") edits.swap_keeping_groups(node, "*");
  if (node.symbol == "-" && !is_zero(node.right())) edits.swap_keeping_groups(node, "/");
  if (node.symbol == "/" && node.type->is_integer()) edits.swap_keeping_groups(node, "%");
}

} // namespace

const Operator arithmetic_extended{.name = "arithmetic-extended",
                                   .set = OperatorSet::full,
                                   .summary = "Turns + into *, - into / and / into %",
                                   .before = "a + b",
                                   .after = "a * b",
                                   .hint = "Use operands other than 0, 1 and 2, and check the exact result.",
                                   .propose = propose_arithmetic_extended,
                                   .limits = {.avoids_macro_bodies = true, .avoids_real_edits = true}};

} // namespace cmutate::operators
