#include "engine/mutants/operators/flow.hpp"
#include "engine/mutants/operators/language/language.hpp"

namespace cmutate::operators {
namespace {

bool repeats(const Node& loop) {
  const Node* condition = loop.child(Role::condition);
  return condition == nullptr || !is_zero(*condition);
}

bool is_endless(const Node& loop) {
  const Node* condition = loop.child(Role::condition);
  return loop.kind != NodeKind::range_loop && (condition == nullptr || condition->value.has_value());
}

void change_break(const Node& node, const Node& owner, Edits& edits) {
  const bool is_last = is_last_in(node, owner);
  const bool leaves_loop = owner.is_loop() && repeats(owner);
  if (!is_last || leaves_loop) edits.replace(node, "");
  if (!is_last && leaves_loop) edits.replace(node, "continue");
}

void change_continue(const Node& node, const Node& owner, const Node& loop, Edits& edits) {
  if (!is_last_in(node, loop)) edits.replace(node, "");
  if (&owner == &loop && repeats(loop) && !(is_endless(loop) && may_fall_off_after(loop)))
    edits.replace(node, "break");
}

/// Declines what changes nothing: a jump to where control goes anyway, and a swap in `do … while (0)`.
void propose_loop_control(const Node& node, Edits& edits) {
  if (node.kind != NodeKind::break_statement && node.kind != NodeKind::continue_statement) return;
  const Node* owner = loop_or_switch_around(node);
  if (owner == nullptr) return;
  if (node.kind == NodeKind::break_statement)
    change_break(node, *owner, edits);
  else if (const Node* loop = loop_around(node))
    change_continue(node, *owner, *loop, edits);
}

} // namespace

const Operator loop_control{
    .name = "loop-control",
    .set = OperatorSet::full,
    .summary = "Removes a break or continue, or swaps one for the other",
    .before = "break;",
    .after = "continue;",
    .hint = "Test a case in which more would happen after this jump, and check that it does not.",
    .propose = propose_loop_control};

} // namespace cmutate::operators
