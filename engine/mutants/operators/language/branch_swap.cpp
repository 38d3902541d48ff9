#include "engine/mutants/operators/flow.hpp"
#include "engine/mutants/operators/language/language.hpp"

#include <fmt/core.h>

namespace cmutate::operators {
namespace {

void swap_values(const Node& choice, Edits& edits) {
  const Node& yes = *choice.children.at(1);
  const Node& no = choice.right();
  if (!yes.span || !no.span || yes.text() == no.text()) return;
  const std::string_view between = Span{yes.span->end, no.span->begin}.in(choice.source);
  edits.replace({yes.span->begin, no.span->end},
                fmt::format("{}{}{}", no.text(), between, code_of(yes).binding(Precedence::assignment)),
                &choice);
}

void copy_second_branch(const Node& first, const Node& second, Edits& edits) {
  if (!has_exact_end(first) || !has_exact_end(second) || first.text() == second.text()) return;
  // The copy must end as the first did, and must not take the `else` for its own.
  const bool fits = second.kind == NodeKind::block ? closes_itself(first)
                                                   : second.children.empty() || second.is_expression() ||
                                                         second.kind == NodeKind::return_statement;
  if (!fits || holds_unique_part(second) || holds_unique_part(first)) return;
  if (!always_leaves(second) && !is_removable(first)) return;
  const std::string text =
      std::string(second.text()) + (closes_itself(first) && !closes_itself(second) ? ";" : "");
  edits.replace(first, text).stand_in = text;
}

/// Declines equal branches, and a chain of `else if`.
void propose_branch_swap(const Node& node, Edits& edits) {
  if (node.kind == NodeKind::conditional && node.children.size() == 3) swap_values(node, edits);
  if (const Node* second = node.child(Role::otherwise))
    copy_second_branch(*node.child(Role::body), *second, edits);
}

} // namespace

const Operator branch_swap{
    .name = "branch-swap",
    .set = OperatorSet::full,
    .summary = "Swaps the values of ?:, or runs the second branch of an if in place of the first",
    .before = "c ? a : b",
    .after = "c ? b : a",
    .hint = "Test both outcomes of the condition, and check what tells the branches apart.",
    .propose = propose_branch_swap,
    .limits = {.avoids_macro_bodies = true, .avoids_real_edits = true}};

} // namespace cmutate::operators
