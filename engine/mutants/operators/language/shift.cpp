#include "engine/mutants/operators/language/language.hpp"
#include "engine/mutants/operators/usage.hpp"

namespace cmutate::operators {
namespace {

/// Declines streams, and in a template whatever may be one.
void propose_shift(const Node& node, Edits& edits) {
  if (!node.is_binary({"<<", ">>"}) || (!is_number(node.left()) && node.left().type->name != "std::bitset"))
    return;
  edits.replace(node.symbol_span, node.symbol == "<<" ? ">>" : "<<", &node);
}

} // namespace

const Operator shift{.name = "shift",
                     .set = OperatorSet::full,
                     .summary = "Swaps << with >> on numbers",
                     .before = "bits << n",
                     .after = "bits >> n",
                     .hint = "Shift a value other than 0 by more than 0, and check the exact result.",
                     .propose = propose_shift};

} // namespace cmutate::operators
