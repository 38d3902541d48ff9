#include "engine/mutants/operators/library/library.hpp"

namespace cmutate::operators {
namespace {

void swap_member_of_pair(const Node& member, Edits& edits) {
  const Node* object = member.child(Role::operand);
  if (object == nullptr || member.entity == nullptr ||
      !member.entity->qualified_name.starts_with("std::pair::"))
    return;
  const std::string other = counterpart(member.entity->name, {{"first", "second"}});
  const Type& pair = object->type->kind == TypeKind::pointer ? *object->type->element : *object->type;
  const std::vector<const Type*>& types = pair.arguments;
  if (other.empty() || types.size() != 2 || !types[0]->is_same(*types[1]) ||
      types[0]->is_const != types[1]->is_const)
    return;
  const auto length = static_cast<std::uint32_t>(member.entity->name.size());
  if (member.text().ends_with(member.entity->name))
    edits.replace({member.span->end - length, member.span->end}, other, &member);
}

/// Declines a container that lacks the other function, and a pair of two types.
void propose_std_ends(const Node& node, Edits& edits) {
  if (node.kind == NodeKind::member) swap_member_of_pair(node, edits);
  const std::optional<LibraryCall> call = library_call(node);
  if (!call) return;
  if (call->is_member_of(
          {"vector", "deque", "list", "array", "span", "queue", "basic_string", "basic_string_view"}))
    rename_call(*call, counterpart(call->name, {{"front", "back"}}), edits);
  if (call->is_member_of({"deque", "list"}))
    rename_call(*call,
                counterpart(call->name, {{"push_back", "push_front"},
                                         {"emplace_back", "emplace_front"},
                                         {"pop_back", "pop_front"}}),
                edits);
}

} // namespace

const Operator std_ends{.name = "std-ends",
                        .set = OperatorSet::full,
                        .summary = "Uses the other end of a container or pair",
                        .before = "items.front()",
                        .after = "items.back()",
                        .hint = "Test with two or more different elements, and check their order.",
                        .propose = propose_std_ends,
                        .limits = {.avoids_macro_bodies = true}};

} // namespace cmutate::operators
