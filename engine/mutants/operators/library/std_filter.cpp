#include "engine/mutants/operators/library/library.hpp"

namespace cmutate::operators {
namespace {

bool is_growing_output(const Node* argument) {
  const std::string& type = argument->type->name;
  return type.ends_with("insert_iterator") || type == "std::ostream_iterator";
}

/// Declines to write more elements than before, unless the output grows to hold them.
void propose_std_filter(const Node& node, Edits& edits) {
  const std::optional<LibraryCall> call = library_call(node);
  if (!call || call->receiver != nullptr) return;
  const bool grows = std::ranges::any_of(call->arguments, is_growing_output);
  rename_call(*call, counterpart(call->name, {{"set_union", "set_intersection", !grows}}), edits);
  if (grows) rename_call(*call, counterpart(call->name, {{"copy_if", "remove_copy_if"}}), edits);
  // Each view has a type of its own, so these take a real edit.
  const std::string view = counterpart(call->name, {{"take", "drop"}, {"take_while", "drop_while"}});
  if (!view.empty() && call->scope.ends_with("views")) edits.replace(call->name_span, view, nullptr);
}

} // namespace

const Operator std_filter{.name = "std-filter",
                          .set = OperatorSet::full,
                          .summary = "Keeps the other elements",
                          .before = "std::copy_if(a, b, out, p)",
                          .after = "std::remove_copy_if(a, b, out, p)",
                          .hint = "Test with values for which the two functions give different results.",
                          .propose = propose_std_filter};

} // namespace cmutate::operators
