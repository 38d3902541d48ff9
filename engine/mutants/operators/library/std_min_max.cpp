#include "engine/mutants/operators/library/library.hpp"

namespace cmutate::operators {
namespace {

void propose_std_min_max(const Node& node, Edits& edits) {
  const std::optional<LibraryCall> call = library_call(node);
  if (!call || call->receiver != nullptr) return;
  rename_call(*call, counterpart(call->name, {{"min", "max"}, {"min_element", "max_element"}}), edits);
  rename_call(*call, math_counterpart(call->name, {{"fmin", "fmax"}}), edits);
}

} // namespace

const Operator std_min_max{.name = "std-min-max",
                           .set = OperatorSet::full,
                           .summary = "Swaps the smallest with the largest",
                           .before = "std::min(a, b)",
                           .after = "std::max(a, b)",
                           .hint = "Test with values for which the two functions give different results.",
                           .propose = propose_std_min_max};

} // namespace cmutate::operators
