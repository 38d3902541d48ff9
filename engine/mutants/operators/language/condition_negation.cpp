#include "engine/mutants/operators/language/language.hpp"

namespace cmutate::operators {
namespace {

/// Declines a comparison or a negation, which a light operator negates already, and a constant.
void propose_condition_negation(const Node& node, Edits& edits) {
  const Node* condition = node.is_statement() ? node.child(Role::condition) : nullptr;
  if (condition == nullptr || !condition->span || condition->value ||
      node.child(Role::initializer) != nullptr)
    return;
  const Node& bare = without_parentheses(*condition);
  if (!bare.is_written || (!is_comparison(bare) && bare.symbol != "!"))
    edits.replace(*condition, prefixed("!", *condition));
}

} // namespace

const Operator condition_negation{.name = "condition-negation",
                                  .set = OperatorSet::full,
                                  .summary = "Negates the condition of an if or a loop",
                                  .before = "if (ready)",
                                  .after = "if (!ready)",
                                  .hint = "Test both outcomes of the condition, and check that they differ.",
                                  .propose = propose_condition_negation};

} // namespace cmutate::operators
