#include "engine/mutants/operators/library/library.hpp"
#include "engine/mutants/operators/results.hpp"

namespace cmutate::operators {
namespace {

void propose_std_empty(const Node& node, Edits& edits) {
  if (const std::optional<LibraryCall> call = library_call(node); call && call->is_named({"empty"}))
    fix_answer(node, edits);
}

} // namespace

const Operator std_empty{.name = "std-empty",
                         .set = OperatorSet::full,
                         .summary = "Makes a container seem always empty, or never",
                         .before = "items.empty()",
                         .after = "true",
                         .hint = "Test with an empty container, and with one that is not.",
                         .propose = propose_std_empty,
                         .limits = {.avoids_real_edits = true}};

} // namespace cmutate::operators
