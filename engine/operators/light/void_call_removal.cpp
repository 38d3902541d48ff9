#include "engine/operators/light/light.hpp"

namespace cmutate::operators {
namespace {

/// In a template, any call whose result is dropped may be such a call. Declines functions that never return.
void propose_void_call_removal(const Node& node, Edits& edits) {
  if (node.kind != NodeKind::call || !is_discarded(node) || node.role == Role::step) return;
  if (node.type->kind != TypeKind::nothing && node.type->kind != TypeKind::dependent) return;
  if (node.entity == nullptr || !node.entity->is_noreturn) edits.replace(node, "");
}

} // namespace

const Operator void_call_removal{.name = "void-call-removal",
                                 .set = OperatorSet::light,
                                 .summary = "Removes a call to a function that returns nothing",
                                 .before = "flush(out);",
                                 .after = ";",
                                 .propose = propose_void_call_removal};

} // namespace cmutate::operators
