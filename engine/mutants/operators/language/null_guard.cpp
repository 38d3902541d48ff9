#include "engine/mutants/operators/language/language.hpp"
#include "engine/mutants/operators/promotion.hpp"

namespace cmutate::operators {
namespace {

void propose_null_guard(const Node& node, Edits& edits) {
  const Node* guarded = guarded_operand(node);
  if (guarded != nullptr && can_promote(*guarded, node)) edits.replace(node, code_of(*guarded));
}

} // namespace

const Operator null_guard{.name = "null-guard",
                          .set = OperatorSet::full,
                          .summary = "Drops the test for null that guards a use of a pointer",
                          .before = "p && p->ok()",
                          .after = "p->ok()",
                          .hint = "Test with a null pointer.",
                          .propose = propose_null_guard,
                          .limits = {.avoids_macro_bodies = true, .avoids_real_edits = true}};

} // namespace cmutate::operators
