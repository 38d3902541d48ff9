#include "engine/mutants/operators/light/light.hpp"

namespace cmutate::operators {
namespace {

/// Declines the end of `do … while (false)`, which is no loop.
void propose_boolean_literal(const Node& node, Edits& edits) {
  if (node.kind != NodeKind::boolean_literal) return;
  const bool was_true = node.text() == "true";
  if (!was_true && node.role == Role::condition && node.parent->kind == NodeKind::do_loop) return;
  edits.replace(node, was_true ? "false" : "true");
}

} // namespace

const Operator boolean_literal{.name = "boolean-literal",
                               .set = OperatorSet::light,
                               .summary = "Swaps true with false",
                               .before = "true",
                               .after = "false",
                               .hint = "Check something that depends on this value.",
                               .propose = propose_boolean_literal};

} // namespace cmutate::operators
