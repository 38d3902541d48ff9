#include "engine/mutants/operators/flow.hpp"
#include "engine/mutants/operators/language/language.hpp"

namespace cmutate::operators {
namespace {

/// Declines one without which a function would end with nothing to return.
void propose_throw_removal(const Node& node, Edits& edits) {
  if (node.kind == NodeKind::throw_expression && is_discarded(node) && is_removable(node))
    edits.replace(node, "");
}

} // namespace

const Operator throw_removal{.name = "throw-removal",
                             .set = OperatorSet::full,
                             .summary = "Removes a throw",
                             .before = "throw Error();",
                             .after = ";",
                             .hint = "Test the case that throws here, and expect the exception.",
                             .propose = propose_throw_removal,
                             .limits = {.avoids_macro_bodies = true}};

} // namespace cmutate::operators
