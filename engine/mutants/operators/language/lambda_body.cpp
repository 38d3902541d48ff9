#include "engine/mutants/operators/flow.hpp"
#include "engine/mutants/operators/language/language.hpp"
#include "engine/mutants/operators/results.hpp"

#include <fmt/core.h>

namespace cmutate::operators {
namespace {

void gather_returns(const Node& node, std::vector<const Node*>& returns) {
  if (node.kind == NodeKind::return_statement && !node.children.empty()) returns.push_back(&node);
  for (const Node* child : node.children)
    if (child->is_statement()) gather_returns(*child, returns);
}

/// In a generic lambda, a comparison is taken to give `bool`.
bool gives_truth(const Node* statement) {
  if (statement->type != &no_type()) return statement->type->kind == TypeKind::boolean;
  const Node& result = without_parentheses(statement->left());
  return result.converted_type->kind == TypeKind::boolean || is_comparison(result) ||
         result.is_binary({"&&", "||"});
}

/// Declines any other result, whose deduced type a constant may not have.
void propose_lambda_body(const Node& node, Edits& edits) {
  if (node.kind != NodeKind::block || node.parent->kind != NodeKind::lambda || node.children.empty() ||
      !has_exact_end(node))
    return;
  std::vector<const Node*> returns;
  gather_returns(node, returns);
  if (returns.empty() && !always_leaves(node)) empty_body(node, edits);
  if (returns.empty() || !std::ranges::all_of(returns, gives_truth)) return;
  const bool is_lone = returns.front() == &node.left() && returns.front()->left().span;
  for (const std::string value : {"true", "false"}) {
    if (is_lone)
      edits.replace(*returns.front()->left().span, value, returns.front());
    else
      edits.replace(node, fmt::format("{{ return {}; }}", value));
  }
}

} // namespace

const Operator lambda_body{
    .name = "lambda-body",
    .set = OperatorSet::full,
    .summary = "Makes a predicate always true or always false, or empties a lambda",
    .before = "[](int x) { return x > 0; }",
    .after = "[](int x) { return true; }",
    .hint = "Test with elements that the lambda treats differently, and check the outcome.",
    .propose = propose_lambda_body,
    .limits = {.avoids_macro_bodies = true, .avoids_real_edits = true}};

} // namespace cmutate::operators
