#include "engine/mutants/operators/library/library.hpp"
#include "engine/mutants/operators/promotion.hpp"

#include <fmt/core.h>

namespace cmutate::operators {
namespace {

void propose_std_math(const Node& node, Edits& edits) {
  const std::optional<LibraryCall> call = library_call(node);
  if (!call || call->receiver != nullptr || call->arguments.size() != 1) return;
  rename_call(*call,
              math_counterpart(call->name, {{"floor", "ceil"}, {"round", "trunc", true}, {"sin", "cos"}}),
              edits);
  const Node& value = *call->arguments[0];
  if (call->is_named({"abs", "labs", "llabs", "fabs", "fabsf", "fabsl"}) && can_promote(value, node) &&
      !is_tested(node))
    edits.replace(node, code_of(value)).hint = fmt::format("Test with {} below zero.", quoted(value));
}

} // namespace

const Operator std_math{.name = "std-math",
                        .set = OperatorSet::full,
                        .summary = "Rounds the other way, drops an absolute value, or swaps sine with cosine",
                        .before = "std::floor(x)",
                        .after = "std::ceil(x)",
                        .hint = "Test with values for which the two functions give different results.",
                        .propose = propose_std_math,
                        .limits = {.avoids_macro_bodies = true}};

} // namespace cmutate::operators
