#include "engine/mutants/operators/language/language.hpp"
#include "engine/mutants/operators/promotion.hpp"

namespace cmutate::operators {
namespace {

/// Dropping these changes no value.
bool only_moves(const Entity& callee) {
  return callee.qualified_name == "std::move" || callee.qualified_name == "std::forward" ||
         callee.name.starts_with("__builtin");
}

/// Takes the first of the object and the arguments that has the result's type and is no constant. Of a chain
/// whose result is dropped, it drops the last call.
void propose_call_unwrap(const Node& node, Edits& edits) {
  if (node.kind != NodeKind::call || node.entity == nullptr || only_moves(*node.entity)) return;
  std::vector<const Node*> parts = arguments_of(node);
  const Node* receiver = receiver_of(node);
  if (receiver != nullptr) parts.insert(parts.begin(), receiver);
  const auto found = std::ranges::find_if(parts, [&](const Node* part) {
    return part->type->is_same(*node.type) && part->span && !part->is_constant && part->symbol != "->";
  });
  if (found == parts.end()) return;
  if (!is_discarded(node))
    promote(**found, node, edits);
  else if (*found == receiver && receiver->kind == NodeKind::call)
    edits.replace(node, code_of(*receiver));
}

} // namespace

const Operator call_unwrap{.name = "call-unwrap",
                           .set = OperatorSet::full,
                           .summary = "Uses the object or an argument of a call in place of its result",
                           .before = "trim(name)",
                           .after = "name",
                           .hint = "Test with a value that this call changes, and check the outcome.",
                           .propose = propose_call_unwrap,
                           .limits = {.avoids_macro_bodies = true, .avoids_real_edits = true}};

} // namespace cmutate::operators
