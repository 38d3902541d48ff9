#include "engine/mutants/operators/library/library.hpp"

namespace cmutate::operators {
namespace {

/// `upper_bound` gives its comparison the two values in the other order.
bool compares_two_types(const Node* argument) {
  const std::vector<Node*>& parts = argument->children;
  return argument->kind == NodeKind::lambda && parts.size() >= 3 &&
         !parts[parts.size() - 3]->type->is_same(*parts[parts.size() - 2]->type);
}

/// Only strings can be searched from their end.
void propose_std_search(const Node& node, Edits& edits) {
  const std::optional<LibraryCall> call = library_call(node);
  if (!call) return;
  if (call->owner != nullptr && call->owner->is_string())
    rename_call(*call,
                counterpart(call->name, {{"find", "rfind"},
                                         {"find_first_of", "find_last_of"},
                                         {"find_first_not_of", "find_last_not_of"}}),
                edits);
  rename_call(*call, counterpart(call->name, {{"find_if", "find_if_not"}}), edits);
  if (std::ranges::none_of(call->arguments, compares_two_types))
    rename_call(*call, counterpart(call->name, {{"lower_bound", "upper_bound"}}), edits);
}

} // namespace

const Operator std_search{.name = "std-search",
                          .set = OperatorSet::full,
                          .summary = "Searches for the opposite, or from the other end",
                          .before = "text.find(c)",
                          .after = "text.rfind(c)",
                          .hint = "Test with values for which the two functions give different results.",
                          .propose = propose_std_search};

} // namespace cmutate::operators
