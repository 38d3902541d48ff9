#include "engine/mutants/operators/flow.hpp"
#include "engine/mutants/operators/language/language.hpp"

#include <fmt/core.h>

namespace cmutate::operators {
namespace {

/// The variable or field of which an assignment sets all or a part, if it follows no pointer to get there.
const Entity* assigned_object(const Node& target) {
  const Node& bare = without_parentheses(target);
  const Node* whole = bare.child(Role::operand);
  const bool is_part = (bare.kind == NodeKind::member || bare.kind == NodeKind::subscript) &&
                       whole != nullptr && whole->kind != NodeKind::this_pointer;
  if (!is_part) return bare.kind == NodeKind::name || bare.kind == NodeKind::member ? bare.entity : nullptr;
  return whole->type->kind == TypeKind::pointer ? nullptr : assigned_object(*whole);
}

/// Without it, the program would read whatever the memory held, and no verdict would be worth anything.
bool may_be_first_value(const Node& assignment) {
  const Entity* object = assignment.is_binary({"="}) ? assigned_object(assignment.left()) : nullptr;
  if (object == nullptr || object->has_initializer || object->is_static) return false;
  if (object->type->kind == TypeKind::record && !object->type->is_plain) return false;
  const Node* function = function_around(assignment);
  const bool constructs = function != nullptr && function->entity != nullptr &&
                          function->entity->kind == EntityKind::constructor &&
                          std::ranges::count(function->children, object, &Node::initialises) == 0;
  return object->kind == EntityKind::variable || (object->kind == EntityKind::field && constructs);
}

bool is_early_return(const Node& node) {
  if (node.kind != NodeKind::return_statement || !node.children.empty()) return false;
  const Node* function = function_around(node);
  return function != nullptr && !is_last_in(node, *function);
}

bool has_effect_to_lose(const Node& node) {
  if (node.kind == NodeKind::call) return node.type->kind != TypeKind::nothing && !always_leaves(node);
  return (is_assignment(node) && !may_be_first_value(node) && !may_be_first_value(node.right())) ||
         node.is_binary({"<<", ">>"}) || node.symbol == "++" || node.symbol == "--";
}

/// Calls that return nothing are left to void-call-removal.
void propose_statement_deletion(const Node& node, Edits& edits) {
  if (is_early_return(node))
    edits.replace(node, "").hint = "Test a case that returns here, and check that nothing further happens.";
  if (is_discarded(node) && node.role != Role::step && has_effect_to_lose(node))
    edits.replace(node, "").hint = fmt::format("Check the effect of {}.", quoted(node));
}

} // namespace

const Operator statement_deletion{
    .name = "statement-deletion",
    .set = OperatorSet::full,
    .summary = "Removes an assignment, a call whose result is dropped, or an early return",
    .before = "x = y;",
    .after = ";",
    .hint = "Check the effect of this statement.",
    .propose = propose_statement_deletion};

} // namespace cmutate::operators
