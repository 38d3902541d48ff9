#include "engine/mutants/operators/flow.hpp"
#include "engine/mutants/operators/language/language.hpp"

namespace cmutate::operators {
namespace {

bool has_work(const Node& branch) {
  return !branch.children.empty() ||
         (branch.kind != NodeKind::block && branch.kind != NodeKind::other_statement);
}

/// An emptied `else` stays, since without it an outer `else` could find a new `if`. Declines a branch that is
/// jumped into, or that the function needs in order to return.
void propose_branch_removal(const Node& node, Edits& edits) {
  if (node.kind != NodeKind::if_statement || node.child(Role::otherwise) == nullptr) return;
  for (const Node* branch : {node.child(Role::body), node.child(Role::otherwise)})
    if (has_work(*branch) && has_exact_end(*branch) && is_removable(*branch))
      edits.replace(*branch, closes_itself(*branch) ? "{}" : "");
}

} // namespace

const Operator branch_removal{.name = "branch-removal",
                              .set = OperatorSet::full,
                              .summary =
                                  "Empties the first branch of an if with an else, or drops the second",
                              .before = "if (c) { a(); } else { b(); }",
                              .after = "if (c) {} else { b(); }",
                              .hint = "Check the effect of this branch.",
                              .propose = propose_branch_removal,
                              .limits = {.avoids_macro_bodies = true, .avoids_real_edits = true}};

} // namespace cmutate::operators
