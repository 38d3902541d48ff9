#include "engine/mutants/operators/flow.hpp"
#include "engine/mutants/operators/language/language.hpp"

namespace cmutate::operators {
namespace {

/// Declines what the handler does already, and to empty one that a function needs in order to return.
void propose_catch_handler(const Node& node, Edits& edits) {
  if (node.kind != NodeKind::block || node.parent->kind != NodeKind::catch_handler || !has_exact_end(node))
    return;
  if (!node.children.empty() && is_removable(node)) edits.replace(node, "{}");
  const bool only_rethrows = node.children.size() == 1 && node.left().kind == NodeKind::throw_expression &&
                             node.left().children.empty();
  if (!only_rethrows) edits.replace(node, "{ throw; }");
}

} // namespace

const Operator catch_handler{.name = "catch-handler",
                             .set = OperatorSet::full,
                             .summary = "Makes a handler swallow the exception, or throw it on",
                             .before = "catch (...) { undo(); }",
                             .after = "catch (...) {}",
                             .hint = "Make the guarded code throw, and check what the handler does.",
                             .propose = propose_catch_handler,
                             .limits = {.avoids_macro_bodies = true}};

} // namespace cmutate::operators
