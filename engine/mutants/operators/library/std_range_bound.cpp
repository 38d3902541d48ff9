#include "engine/mutants/operators/library/library.hpp"

namespace cmutate::operators {
namespace {

bool only_goes_forward(const LibraryCall& end) {
  const Type& range = end.owner != nullptr ? *end.owner : *end.arguments.at(0)->type;
  return range.kind != TypeKind::array && (!range.is_standard() || range.name == "std::forward_list" ||
                                           range.name.starts_with("std::unordered_"));
}

/// Takes the range with which an algorithm's arguments begin.
void propose_std_range_bound(const Node& node, Edits& edits) {
  const std::optional<LibraryCall> call = library_call(node);
  if (!call || call->receiver != nullptr || call->arguments.size() < 2 || !edits.dialect().is_cxx_since(2011))
    return;
  const std::optional<LibraryCall> begin = library_call(*call->arguments[0]);
  const std::optional<LibraryCall> end = library_call(*call->arguments[1]);
  if (!begin || !end || !begin->is_named({"begin", "cbegin", "rbegin"}) ||
      !end->is_named({"end", "cend", "rend"}))
    return;
  edits.replace(*begin->node, "std::next" + parenthesised(*begin->node)).hint =
      "Test a case in which the first element matters.";
  if (!only_goes_forward(*end))
    edits.replace(*end->node, "std::prev" + parenthesised(*end->node)).hint =
        "Test a case in which the last element matters.";
}

} // namespace

const Operator std_range_bound{
    .name = "std-range-bound",
    .set = OperatorSet::full,
    .summary = "Leaves the first or the last element out of an algorithm",
    .before = "std::sort(v.begin(), v.end())",
    .after = "std::sort(std::next(v.begin()), v.end())",
    .hint = "Test a case in which the first element matters, and one in which the last does.",
    .propose = propose_std_range_bound,
    .limits = {.avoids_macro_bodies = true}};

} // namespace cmutate::operators
