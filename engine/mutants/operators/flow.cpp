#include "engine/mutants/operators/flow.hpp"

#include <span>

namespace cmutate {
namespace {

bool is_label(const Node& node) {
  return node.kind == NodeKind::label || node.kind == NodeKind::case_label ||
         node.kind == NodeKind::default_label;
}

bool is_callable(const Node& node) {
  return node.kind == NodeKind::function || node.kind == NodeKind::lambda;
}

bool ends_function(const Node& node) {
  return node.kind == NodeKind::return_statement || node.kind == NodeKind::throw_expression ||
         node.kind == NodeKind::goto_statement ||
         (node.kind == NodeKind::call && node.entity != nullptr && node.entity->is_noreturn);
}

bool contains_break(const Node& node) {
  if (node.kind == NodeKind::break_statement || node.kind == NodeKind::continue_statement) return true;
  return !node.is_loop() &&
         std::ranges::any_of(node.children, [](const Node* child) { return contains_break(*child); });
}

bool contains_jump_target(const Node& node) {
  if (node.kind == NodeKind::switch_statement)
    return any_node(node, [](const Node& inner) { return inner.kind == NodeKind::label; });
  return is_label(node) ||
         std::ranges::any_of(node.children, [](const Node* child) { return contains_jump_target(*child); });
}

/// Whether the function returns a value or never returns. For a lambda, its `return` statements decide.
bool must_not_fall_off(const Node& function) {
  if (function.entity != nullptr) {
    const Entity& entity = *function.entity;
    return entity.is_noreturn ||
           (entity.type->kind != TypeKind::void_type && entity.qualified_name != "main");
  }
  return any_node(function, [](const Node& inner) {
    return inner.kind == NodeKind::return_statement && !inner.children.empty();
  });
}

/// Whether the block's statements after `statement` are sure to leave the function.
bool leaves_after(const Node& block, const Node& statement) {
  const std::span rest(std::ranges::find(block.children, &statement) + 1, block.children.end());
  for (const Node* next : rest) {
    if (always_leaves(*next)) return true;
    if (!is_callable(*block.parent) && contains_break(*next)) return false;
  }
  return false;
}

template <class Test>
const Node* innermost_in_function(const Node& node, const Test& test) {
  const Node* around = node.parent;
  while (around != nullptr && !test(*around) && !is_callable(*around)) around = around->parent;
  return around != nullptr && test(*around) ? around : nullptr;
}

} // namespace

const Node* function_around(const Node& node) {
  return innermost_in_function(node, is_callable);
}

bool is_function_body(const Node& node) {
  return node.kind == NodeKind::block && node.parent != nullptr && node.parent->kind == NodeKind::function;
}

bool is_whole_body(const Node& statement) {
  return statement.parent != nullptr && is_function_body(*statement.parent) &&
         statement.parent->children.size() == 1;
}

const Node* lone_statement(const Node& branch) {
  if (branch.kind != NodeKind::block) return &branch;
  return branch.children.size() == 1 ? &branch.left() : nullptr;
}

bool always_leaves(const Node& statement) {
  const auto leaves = [](const Node* part) { return part != nullptr && always_leaves(*part); };
  switch (statement.kind) {
  case NodeKind::block:
    return !statement.children.empty() && leaves(statement.children.back()) && !contains_break(statement);
  case NodeKind::label:
  case NodeKind::case_label:
  case NodeKind::default_label:
  case NodeKind::catch_handler:
    return leaves(statement.children.back());
  case NodeKind::if_statement:
    return leaves(statement.child(Role::body)) && leaves(statement.child(Role::otherwise));
  case NodeKind::try_block:
    return std::ranges::all_of(statement.children, leaves);
  default:
    return ends_function(statement);
  }
}

bool may_fall_off_after(const Node& statement) {
  const Node* function = function_around(statement);
  if (function == nullptr) return true;
  if (!must_not_fall_off(*function)) return false;
  for (const Node* inner = &statement; inner->parent != function; inner = inner->parent)
    if (inner->parent->kind == NodeKind::block && leaves_after(*inner->parent, *inner)) return false;
  return true;
}

bool is_removable(const Node& statement) {
  return !contains_jump_target(statement) &&
         !(any_node(statement, ends_function) && may_fall_off_after(statement));
}

bool contains_label_or_static(const Node& statement) {
  return contains_jump_target(statement) || any_node(statement, [](const Node& inner) {
           return inner.kind == NodeKind::variable && inner.entity != nullptr && inner.entity->is_static;
         });
}

bool has_exact_end(const Node& statement) {
  if (statement.is_expression()) return statement.span.has_value();
  if (!statement.is_written) return false;
  const std::string_view text = statement.text();
  switch (statement.kind) {
  case NodeKind::block:
    return text.ends_with('}');
  case NodeKind::do_loop:
    return text.ends_with(')');
  case NodeKind::declaration_statement:
    return text.ends_with(';');
  default:
    return statement.children.empty() ||
           (has_exact_end(statement.right()) && statement.right().span->end == statement.span->end);
  }
}

bool has_own_terminator(const Node& statement) {
  if (statement.is_expression() || statement.kind == NodeKind::return_statement) return false;
  if (statement.kind == NodeKind::block || statement.text().ends_with(';')) return true;
  return statement.kind != NodeKind::do_loop && !statement.children.empty() &&
         has_own_terminator(statement.right());
}

const Node* loop_around(const Node& node) {
  return innermost_in_function(node, [](const Node& around) { return around.is_loop(); });
}

const Node* loop_or_switch_around(const Node& node) {
  return innermost_in_function(
      node, [](const Node& around) { return around.is_loop() || around.kind == NodeKind::switch_statement; });
}

bool is_last_in(const Node& statement, const Node& owner) {
  const Node& parent = *statement.parent;
  if (&parent == &owner) return true;
  const bool ends_parent = parent.kind == NodeKind::block
                               ? &statement == parent.children.back()
                               : is_label(parent) || parent.kind == NodeKind::if_statement ||
                                     parent.kind == NodeKind::try_block ||
                                     parent.kind == NodeKind::catch_handler;
  return ends_parent && parent.parent != nullptr && is_last_in(parent, owner);
}

} // namespace cmutate
