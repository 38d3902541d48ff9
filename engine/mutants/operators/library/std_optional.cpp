#include "engine/mutants/operators/library/library.hpp"
#include "engine/mutants/operators/promotion.hpp"
#include "engine/mutants/operators/results.hpp"
#include "engine/mutants/operators/usage.hpp"

#include <fmt/core.h>

namespace cmutate::operators {
namespace {

void keep_fallback(const Node& call, const Node& fallback, Edits& edits) {
  if (fallback.type->is_same(*call.type))
    promote(fallback, call, edits);
  else if (fallback.kind == NodeKind::string_literal && call.type->name == "std::basic_string" &&
           call.type->element->name == "char")
    edits.replace(call, "std::string" + parenthesised(fallback));
  else if (fallback.type->is_arithmetic() && call.type->is_arithmetic())
    edits.replace(call, fmt::format("static_cast<{}>({})", call.type->name, fallback.text()));
}

void propose_std_optional(const Node& node, Edits& edits) {
  const std::optional<LibraryCall> call = library_call(node);
  if (!call || !call->is_member_of({"optional", "expected"})) return;
  if (call->name == "has_value") fix_answer(node, edits);
  if (call->name != "value_or" || call->arguments.size() != 1) return;
  keep_fallback(node, *call->arguments[0], edits);
  if (node.type->is_copyable && is_read(node))
    edits.replace({call->name_span.begin, node.span->end}, "value()", &node).hint = "Test without a value.";
}

} // namespace

const Operator std_optional{
    .name = "std-optional",
    .set = OperatorSet::full,
    .summary = "Fixes whether there is a value, or drops the value or the fallback of value_or",
    .before = "limit.value_or(10)",
    .after = "10",
    .hint = "Test with a value, and without one.",
    .propose = propose_std_optional,
    .limits = {.avoids_macro_bodies = true, .avoids_real_edits = true}};

} // namespace cmutate::operators
