// Operators that change what a function or lambda returns, or replace its whole body.

#include "engine/mutants/operators/common_edits.hpp"
#include "engine/mutants/operators/families/families.hpp"
#include "engine/mutants/operators/flow.hpp"
#include "engine/mutants/operators/type_values.hpp"

#include <fmt/core.h>

namespace cmutate::operators {

// ---- return-value

/// Returns one value that differs from the original, or both for `bool`. The full set adds the type's other
/// values.
static void propose_return_value(const Node& node, Edits& edits) {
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

const Operator return_value{.name = "return-value",
                            .set = OperatorSet::light,
                            .summary = "Returns a fixed value of the function's type",
                            .before = "return total;",
                            .after = "return 0;",
                            .hint = "Check the value that is returned.",
                            .propose = propose_return_value};

// ---- function-body

static bool is_left_alone(const Entity& function) {
  return function.is_noreturn || function.qualified_name == "main" || function.name.starts_with('~');
}

static void replace_lone_return(const Node& statement, Edits& edits) {
  const Node& result = statement.left();
  if (!result.span || result.value || result.kind == NodeKind::string_literal || is_zero(result)) return;
  for (const TypeValue& value : other_values(result, *statement.type, edits.dialect()))
    return_instead(statement, value, edits);
}

/// Declines `main`, coroutines, functions that never return, and bodies that are empty or return a constant.
/// Destructors are left to cleanup-removal.
static void propose_function_body(const Node& node, Edits& edits) {
  if (!is_function_body(node) || node.children.empty() || !has_exact_end(node) ||
      is_left_alone(*node.parent->entity))
    return;
  const Type& result = *node.parent->type;
  const Node& first = node.left();
  if (result.kind == TypeKind::void_type) {
    if (any_node(node, [](const Node& part) { return part.is_expression(); })) empty_body(node, edits);
  } else if (node.children.size() == 1 && first.kind == NodeKind::return_statement && first.is_written) {
    if (!first.children.empty()) replace_lone_return(first, edits);
  } else {
    const Node* switched = any_node(node, elides_visible_copy) ? nullptr : &node;
    for (const TypeValue& value : other_values(node, result, edits.dialect()))
      edits.replace(*node.span, fmt::format("{{ return {}; }}", value.text), switched).replaces_body = true;
  }
}

const Operator function_body{.name = "function-body",
                             .summary =
                                 "Empties a function, or makes it return a fixed value and nothing else",
                             .before = "{ ...; return total; }",
                             .after = "{ return 0; }",
                             .hint = "Check what this function does or returns; tests only run it.",
                             .propose = propose_function_body,
                             .limits = {.avoids_macro_bodies = true}};

// ---- lambda-body

static void gather_returns(const Node& node, std::vector<const Node*>& returns) {
  if (node.kind == NodeKind::return_statement && !node.children.empty()) returns.push_back(&node);
  for (const Node* child : node.children)
    if (child->is_statement()) gather_returns(*child, returns);
}

/// In a generic lambda, a comparison is taken to give `bool`.
static bool gives_truth(const Node* statement) {
  if (statement->type != &no_type()) return statement->type->kind == TypeKind::boolean;
  const Node& result = without_parentheses(statement->left());
  return result.converted_type->kind == TypeKind::boolean || is_comparison(result) ||
         result.is_binary({"&&", "||"});
}

/// Takes lambdas that return `bool` or nothing. A constant might not have the deduced type of any other
/// result.
static void propose_lambda_body(const Node& node, Edits& edits) {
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

const Operator lambda_body{
    .name = "lambda-body",
    .summary = "Makes a predicate always true or always false, or empties a lambda",
    .before = "[](int x) { return x > 0; }",
    .after = "[](int x) { return true; }",
    .hint = "Test with elements that the lambda treats differently, and check the outcome.",
    .propose = propose_lambda_body,
    .limits = {.avoids_macro_bodies = true, .avoids_real_edits = true}};

} // namespace cmutate::operators
