#include "engine/mutants/operators/light/light.hpp"
#include "engine/mutants/operators/results.hpp"

namespace cmutate::operators {
namespace {

/// One value that differs from the original, or both for `bool`; in the full set, all that its type has.
void propose_return_value(const Node& node, Edits& edits) {
  if (node.kind != NodeKind::return_statement || node.children.empty()) return;
  const Node& result = node.left();
  // C's `true` is an integer, and swapping it is another operator's work.
  if (!result.span || (result.kind == NodeKind::boolean_literal && !edits.dialect().is_cxx)) return;
  bool is_further = false;
  for (const TypeValue& value : other_values(result, *node.type, edits.dialect())) {
    return_instead(node, value, edits).is_thorough = is_further;
    is_further = node.type->kind != TypeKind::boolean;
  }
}

} // namespace

const Operator return_value{.name = "return-value",
                            .set = OperatorSet::light,
                            .summary = "Returns a fixed value of the function's type",
                            .before = "return total;",
                            .after = "return 0;",
                            .hint = "Check the value that is returned.",
                            .propose = propose_return_value};

} // namespace cmutate::operators
