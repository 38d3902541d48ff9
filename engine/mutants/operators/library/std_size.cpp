#include "engine/mutants/operators/library/library.hpp"
#include "engine/mutants/operators/usage.hpp"

namespace cmutate::operators {
namespace {

void propose_std_size(const Node& node, Edits& edits) {
  const std::optional<LibraryCall> call = library_call(node);
  if (!call || !call->is_named({"size", "length", "ssize", "strlen", "wcslen"}) || is_unused(node)) return;
  for (const char* change : {" + 1", " - 1"})
    edits.replace(node, Code{std::string(node.text()) + change, Precedence::sum});
}

} // namespace

const Operator std_size{.name = "std-size",
                        .set = OperatorSet::full,
                        .summary = "Makes a size one too large, or one too small",
                        .before = "items.size()",
                        .after = "items.size() + 1",
                        .hint = "Check the last element, and a size at the limit.",
                        .propose = propose_std_size,
                        .limits = {.avoids_macro_bodies = true, .avoids_real_edits = true}};

} // namespace cmutate::operators
