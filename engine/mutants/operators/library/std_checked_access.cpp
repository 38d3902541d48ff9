#include "engine/mutants/operators/library/library.hpp"

#include <fmt/core.h>

namespace cmutate::operators {
namespace {

bool is_map(const Type& type) {
  return type.name == "std::map" || type.name == "std::unordered_map";
}

bool has_both_kinds_of_access(const Type& type) {
  return is_map(type) || type.is_string() || type.name == "std::vector" || type.name == "std::deque" ||
         type.name == "std::array";
}

/// A map's `[]` may add an element.
bool can_subscript(const Type& type) {
  return !is_map(type) || (!type.is_const && type.arguments.size() > 1 && type.arguments[1]->has_empty_value);
}

void propose_std_checked_access(const Node& node, Edits& edits) {
  if (node.kind == NodeKind::subscript && node.children.size() == 2 &&
      has_both_kinds_of_access(*node.left().type) && node.left().span && node.right().span)
    edits.replace(node, fmt::format("{}.at({})", node.left().text(), node.right().text()));
  const std::optional<LibraryCall> call = library_call(node);
  if (!call || call->receiver == nullptr) return;
  const Code object = call->object();
  if (call->name == "at" && has_both_kinds_of_access(*call->owner) && can_subscript(*call->owner))
    edits.replace(node,
                  fmt::format("{}[{}]", object.binding(Precedence::postfix), call->arguments.at(0)->text()));
  if (call->name == "value" && call->is_member_of({"optional", "expected"}) &&
      node.type->kind != TypeKind::nothing)
    edits.replace(node, Code{"*" + object.binding(Precedence::prefix), Precedence::prefix});
}

} // namespace

const Operator std_checked_access{.name = "std-checked-access",
                                  .set = OperatorSet::full,
                                  .summary = "Swaps checked access with unchecked",
                                  .before = "items.at(i)",
                                  .after = "items[i]",
                                  .hint = "Test with an index or key that is not there.",
                                  .propose = propose_std_checked_access,
                                  .limits = {.avoids_macro_bodies = true, .avoids_real_edits = true}};

} // namespace cmutate::operators
