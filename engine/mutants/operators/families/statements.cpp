// Operators that remove a statement.

#include "engine/mutants/operators/common_edits.hpp"
#include "engine/mutants/operators/families/families.hpp"
#include "engine/mutants/operators/flow.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

namespace cmutate::operators {

// ---- void-call-removal

/// In a template, any call whose result is dropped may return nothing. Declines functions that never return.
static void propose_void_call_removal(const Node& node, Edits& edits) {
  if (node.kind != NodeKind::call || !is_discarded(node) || node.role == Role::step) return;
  if (node.type->kind != TypeKind::void_type && node.type->kind != TypeKind::dependent) return;
  if (node.entity != nullptr && node.entity->is_noreturn) return;
  Edit& edit = edits.replace(node, "");
  edit.replaces_body = is_whole_body(node);
  edit.hint = fmt::format("Check the effect of {}.", quoted(node));
}

const Operator void_call_removal{.name = "void-call-removal",
                                 .set = OperatorSet::light,
                                 .summary = "Removes a call to a function that returns nothing",
                                 .before = "flush(out);",
                                 .after = ";",
                                 .hint = "Check the effect of this call.",
                                 .propose = propose_void_call_removal};

// ---- statement-deletion

/// The variable or field of which an assignment sets all or a part, if it follows no pointer to get there.
static const Entity* assigned_object(const Node& target) {
  const Node& bare = without_parentheses(target);
  const Node* whole = bare.child(Role::operand);
  const bool is_part = (bare.kind == NodeKind::member || bare.kind == NodeKind::subscript) &&
                       whole != nullptr && whole->kind != NodeKind::this_pointer;
  if (!is_part) return bare.kind == NodeKind::name || bare.kind == NodeKind::member ? bare.entity : nullptr;
  return whole->type->kind == TypeKind::pointer ? nullptr : assigned_object(*whole);
}

/// Whether the assignment may be an object's first. Without it, the program would read uninitialised memory,
/// and its verdict would be random.
static bool may_be_first_value(const Node& assignment) {
  const Entity* object = assignment.is_binary({"="}) ? assigned_object(assignment.left()) : nullptr;
  if (object == nullptr || object->has_initializer || object->is_static) return false;
  if (object->type->kind == TypeKind::record && !object->type->is_plain) return false;
  const Node* function = function_around(assignment);
  const bool constructs = function != nullptr && function->entity != nullptr &&
                          function->entity->kind == EntityKind::constructor &&
                          std::ranges::count(function->children, object, &Node::initialises) == 0;
  return object->kind == EntityKind::variable || (object->kind == EntityKind::field && constructs);
}

static bool is_early_return(const Node& node) {
  if (node.kind != NodeKind::return_statement || !node.children.empty()) return false;
  const Node* function = function_around(node);
  return function != nullptr && !is_last_in(node, *function);
}

static bool has_effect_to_lose(const Node& node) {
  if (node.kind == NodeKind::call) return node.type->kind != TypeKind::void_type && !always_leaves(node);
  return (is_assignment(node) && !may_be_first_value(node) && !may_be_first_value(node.right())) ||
         node.is_binary({"<<", ">>"}) || is_increment(node);
}

/// Calls that return nothing are left to void-call-removal.
static void propose_statement_deletion(const Node& node, Edits& edits) {
  if (is_early_return(node))
    edits.replace(node, "").hint = "Test a case that returns here, and check that nothing further happens.";
  if (is_discarded(node) && node.role != Role::step && has_effect_to_lose(node))
    edits.replace(node, "").hint = fmt::format("Check the effect of {}.", quoted(node));
}

const Operator statement_deletion{
    .name = "statement-deletion",
    .set = OperatorSet::light,
    .summary = "Removes an assignment, a call whose result is dropped, or an early return",
    .before = "x = y;",
    .after = ";",
    .hint = "Check the effect of this statement.",
    .propose = propose_statement_deletion};

// ---- base-call-removal

static void propose_base_call_removal(const Node& node, Edits& edits) {
  if (node.kind != NodeKind::call || !is_discarded(node) || node.entity == nullptr ||
      !node.entity->is_virtual)
    return;
  const Node* function = function_around(node);
  const Entity* own = function == nullptr ? nullptr : function->entity;
  if (own != nullptr && own->name == node.entity->name &&
      own->qualified_name != node.entity->qualified_name && receiver_of(node) == nullptr)
    edits.replace(node, "");
}

const Operator base_call_removal{.name = "base-call-removal",
                                 .summary = "Removes an override's call to the function that it overrides",
                                 .before = "Base::draw(canvas);",
                                 .after = ";",
                                 .hint = "Check that the base class's part of the work is done too.",
                                 .propose = propose_base_call_removal,
                                 .limits = {.avoids_macro_bodies = true}};

// ---- cleanup-removal

static bool mentions_any(std::string_view name, std::initializer_list<std::string_view> words) {
  const std::string lower = to_lower(name);
  return std::ranges::any_of(words, [&](std::string_view word) { return contains(lower, word); });
}

/// Whether a lambda is kept in a variable whose type says that it runs at the end of the scope.
static bool is_scope_guard(const Node& lambda) {
  const Node* holder = lambda.parent;
  while (holder != nullptr && holder->is_expression()) holder = holder->parent;
  return holder != nullptr && holder->kind == NodeKind::variable &&
         mentions_any(holder->type->name, {"guard", "scope", "final", "defer", "cleanup"});
}

static void propose_cleanup_removal(const Node& node, Edits& edits) {
  if (node.kind == NodeKind::goto_statement && is_removable(node) && has_exact_end(node) &&
      mentions_any(node.text(), {"clean", "fail", "err", "out", "done", "end", "exit", "free", "bail"}))
    edits.replace(node, "");
  if (node.kind != NodeKind::block || !has_exact_end(node) || node.children.empty()) return;
  const Node& owner = *node.parent;
  if ((is_function_body(node) && owner.entity->name.starts_with('~')) ||
      (owner.kind == NodeKind::lambda && is_scope_guard(owner)))
    empty_body(node, edits);
}

const Operator cleanup_removal{
    .name = "cleanup-removal",
    .summary = "Empties a destructor or scope guard, or drops a goto to the clean-up code",
    .before = "~File() { close(fd_); }",
    .after = "~File() {}",
    .hint =
        "Check that the resource is released, or the failure handled; a leak shows only under a sanitizer.",
    .propose = propose_cleanup_removal,
    .limits = {.avoids_macro_bodies = true}};

} // namespace cmutate::operators
