#include "engine/mutants/operators/library/library.hpp"
#include "engine/mutants/operators/promotion.hpp"

#include <fmt/core.h>

namespace cmutate::operators {
namespace {

void propose_std_clamp(const Node& node, Edits& edits) {
  const std::optional<LibraryCall> call = library_call(node);
  if (!call || !call->is_function({"clamp"}) || call->arguments.size() != 3) return;
  const Node& value = *call->arguments[0];
  promote(value, node, edits);
  // Template arguments may be what lets the three differ in type.
  const std::string_view arguments = Span{call->name_span.end, node.left().span->end}.in(node.source);
  const auto keep_limit = [&](std::string_view name, const Node& kept, std::string_view beyond,
                              const Node& dropped) {
    edits
        .replace(node, fmt::format("{}::{}{}({}, {})", call->scope, name,
                                   arguments.starts_with('<') ? arguments : "", value.text(), kept.text()))
        .hint = fmt::format("Test with {} {} {}.", quoted(value), beyond, quoted(dropped));
  };
  keep_limit("max", *call->arguments[1], "above", *call->arguments[2]);
  keep_limit("min", *call->arguments[2], "below", *call->arguments[1]);
}

} // namespace

const Operator std_clamp{.name = "std-clamp",
                         .set = OperatorSet::full,
                         .summary = "Drops one limit of a clamp, or both",
                         .before = "std::clamp(v, low, high)",
                         .after = "std::max(v, low)",
                         .hint = "Test with a value below the lower limit, and with one above the upper.",
                         .propose = propose_std_clamp,
                         .limits = {.avoids_macro_bodies = true}};

} // namespace cmutate::operators
