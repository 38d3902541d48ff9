#include "engine/mutants/operators/library/library.hpp"

namespace cmutate::operators {
namespace {

void propose_std_quantifier(const Node& node, Edits& edits) {
  if (const std::optional<LibraryCall> call = library_call(node); call && call->receiver == nullptr)
    rename_call(*call, counterpart(call->name, {{"all_of", "any_of"}, {"none_of", "any_of", true}}), edits);
}

} // namespace

const Operator std_quantifier{.name = "std-quantifier",
                              .set = OperatorSet::full,
                              .summary = "Swaps all_of with any_of, and turns none_of into any_of",
                              .before = "std::all_of(a, b, p)",
                              .after = "std::any_of(a, b, p)",
                              .hint = "Test with values for which the two functions give different results.",
                              .propose = propose_std_quantifier};

} // namespace cmutate::operators
