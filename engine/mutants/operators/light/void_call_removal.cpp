#include "engine/mutants/operators/flow.hpp"
#include "engine/mutants/operators/light/light.hpp"

#include <fmt/core.h>

namespace cmutate::operators {
namespace {

/// In a template, any call whose result is dropped may be such a call. Declines functions that never return.
void propose_void_call_removal(const Node& node, Edits& edits) {
  if (node.kind != NodeKind::call || !is_discarded(node) || node.role == Role::step) return;
  if (node.type->kind != TypeKind::nothing && node.type->kind != TypeKind::dependent) return;
  if (node.entity != nullptr && node.entity->is_noreturn) return;
  Edit& edit = edits.replace(node, "");
  edit.replaces_body = is_whole_body(node);
  edit.hint = fmt::format("Check the effect of {}.", quoted(node));
}

} // namespace

const Operator void_call_removal{.name = "void-call-removal",
                                 .set = OperatorSet::light,
                                 .summary = "Removes a call to a function that returns nothing",
                                 .before = "flush(out);",
                                 .after = ";",
                                 .hint = "Check the effect of this call.",
                                 .propose = propose_void_call_removal};

} // namespace cmutate::operators
