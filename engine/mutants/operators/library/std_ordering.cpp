#include "engine/mutants/operators/library/library.hpp"

namespace cmutate::operators {
namespace {

void propose_std_ordering(const Node& node, Edits& edits) {
  swap_function_object(node, {{"less", "greater"}}, edits);
  const std::optional<LibraryCall> call = library_call(node);
  if (!call || !call->is_named({"sort", "stable_sort", "reverse"})) return;
  if (is_discarded(node)) edits.replace(node, "");
  rename_call(*call, counterpart(call->name, {{"stable_sort", "sort", true}}), edits);
}

} // namespace

const Operator std_ordering{.name = "std-ordering",
                            .set = OperatorSet::full,
                            .summary = "Reverses an order, drops a sort or reverse, or makes a sort unstable",
                            .before = "std::sort(a, b);",
                            .after = ";",
                            .hint =
                                "Test with elements that are out of order, and check their order afterwards.",
                            .propose = propose_std_ordering};

} // namespace cmutate::operators
