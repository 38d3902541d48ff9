#include "engine/mutants/operators/language/language.hpp"
#include "engine/mutants/operators/usage.hpp"

namespace cmutate::operators {
namespace {

/// Takes integers, and flags whose own operators are declared together.
void propose_bitwise(const Node& node, Edits& edits) {
  if (!node.is_binary({"&", "|", "^"}) || (has_dependent_operand(node) && !is_number(node.right()))) return;
  for (const std::string symbol : {"|", "&"})
    if (symbol != node.symbol && accepts_operator(node, symbol)) edits.swap_keeping_groups(node, symbol);
}

} // namespace

const Operator bitwise{
    .name = "bitwise",
    .set = OperatorSet::full,
    .summary = "Swaps & with |, and turns ^ into each",
    .before = "a & b",
    .after = "a | b",
    .hint = "Use operands that share some bits and differ in others, and check the exact result.",
    .propose = propose_bitwise};

} // namespace cmutate::operators
