#include "engine/mutants/operators/flow.hpp"
#include "engine/mutants/operators/language/language.hpp"

namespace cmutate::operators {
namespace {

void propose_base_call_removal(const Node& node, Edits& edits) {
  if (node.kind != NodeKind::call || !is_discarded(node) || node.entity == nullptr ||
      !node.entity->is_virtual)
    return;
  const Node* function = function_around(node);
  const Entity* own = function == nullptr ? nullptr : function->entity;
  if (own != nullptr && own->name == node.entity->name &&
      own->qualified_name != node.entity->qualified_name && receiver_of(node) == nullptr)
    edits.replace(node, "");
}

} // namespace

const Operator base_call_removal{.name = "base-call-removal",
                                 .set = OperatorSet::full,
                                 .summary = "Removes an override's call to the function that it overrides",
                                 .before = "Base::draw(canvas);",
                                 .after = ";",
                                 .hint = "Check that the base class's part of the work is done too.",
                                 .propose = propose_base_call_removal,
                                 .limits = {.avoids_macro_bodies = true}};

} // namespace cmutate::operators
