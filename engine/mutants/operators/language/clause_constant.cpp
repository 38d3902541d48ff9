#include "engine/mutants/operators/language/language.hpp"
#include "engine/mutants/operators/promotion.hpp"
#include "engine/mutants/operators/purity.hpp"

#include <fmt/core.h>

namespace cmutate::operators {
namespace {

/// Each clause of a chain goes once. Leaves a test for null to null-guard, if that is at work.
void propose_clause_constant(const Node& node, Edits& edits) {
  if (!node.is_binary({"&&", "||"}) || node.entity != nullptr) return;
  const bool value = node.symbol == "&&";
  const Node* guarded = edits.options().asks_for("null-guard") ? guarded_operand(node) : nullptr;
  const bool is_guard = guarded != nullptr && can_promote(*guarded, node);
  for (const Node* clause : node.children) {
    if (clause->is_binary({node.symbol}) || clause->is_constant || (is_guard && clause != guarded)) continue;
    Edit& edit = edits.replace(clause->span.value(), truth_literal(value, edits.dialect()),
                               is_tested(*clause) ? clause : &node);
    edit.hint =
        fmt::format("Test a case in which {} is {}, and alone decides the outcome.", quoted(*clause), !value);
    if (is_tested(*clause) && is_repeatable(*clause))
      edit.differs = (value ? "!" : "!!") + parenthesised(*clause);
  }
}

} // namespace

const Operator clause_constant{.name = "clause-constant",
                               .set = OperatorSet::full,
                               .summary = "Makes one clause of && true, or one of || false",
                               .before = "a && b",
                               .after = "true && b",
                               .hint = "Test a case in which this clause alone decides.",
                               .propose = propose_clause_constant,
                               .limits = {.avoids_real_edits = true}};

} // namespace cmutate::operators
