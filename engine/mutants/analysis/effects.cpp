#include "engine/mutants/analysis/effects.hpp"

#include "engine/support/text.hpp"

namespace cmutate {
namespace {

bool is_library_query(std::string_view name) {
  if (name.starts_with("__builtin_")) name.remove_prefix(std::string_view("__builtin_").size());
  return name.starts_with("is") || name.starts_with("__ctype_") || name.ends_with("cmp") ||
         is_among(name, {"strlen", "strchr", "strrchr", "strstr", "memchr", "tolower", "toupper", "abs",
                         "fabs", "min", "max", "expect", "begin", "end", "front", "back", "top", "find",
                         "__errno_location"});
}

bool can_be_written_through(const Type* parameter) {
  if (parameter->kind == TypeKind::pointer &&
      (parameter->element == nullptr || !parameter->element->is_const))
    return true;
  return parameter->is_reference && !parameter->is_const;
}

bool is_own_variable(const Node& target) {
  const Node& bare = without_parentheses(target);
  const Entity* variable = bare.entity;
  return bare.kind == NodeKind::name && variable != nullptr && !variable->type->is_reference &&
         (variable->kind == EntityKind::parameter || (variable->is_local && !variable->is_static));
}

bool writes_or_throws(const Node& node) {
  if (node.kind == NodeKind::construction) return !node.type->is_plain && !node.type->is_string();
  return is_assignment(node) || is_increment(node) || node.type->is_volatile ||
         node.kind == NodeKind::throw_expression || node.kind == NodeKind::assembly;
}

/// `new`, `delete` and an overloaded `->` are among the other expressions.
bool may_call(const Node& node) {
  const bool is_operator =
      node.kind == NodeKind::prefix || node.kind == NodeKind::binary || node.kind == NodeKind::subscript;
  return node.kind == NodeKind::call || node.kind == NodeKind::other_expression ||
         (is_operator && node.entity != nullptr && !is_comparison(node));
}

} // namespace

void Effects::note_definition(const Node& function) {
  const Node* body = function.child(Role::body);
  if (body == nullptr || function.entity == nullptr || function.entity->is_virtual) return;
  const auto is_kept_inside = [](const Node& part) {
    return (is_assignment(part) || is_increment(part)) && is_built_in(part) && is_own_variable(part.left());
  };
  if (!are_in(*body, is_kept_inside)) readers_.insert(function.entity);
}

bool Effects::only_reads(const Entity& function) const {
  if (readers_.contains(&function) || (function.is_system && is_library_query(function.name))) return true;
  return function.is_const_member && std::ranges::none_of(function.parameters, can_be_written_through);
}

bool Effects::are_in(const Node& node, Harmless is_harmless) const {
  if (node.role == Role::unevaluated || (node.kind == NodeKind::type_query && node.is_constant)) return false;
  if (writes_or_throws(node) && (is_harmless == nullptr || !is_harmless(node))) return true;
  if (may_call(node) && (node.entity == nullptr || !only_reads(*node.entity))) return true;
  return std::ranges::any_of(node.children, [&](const Node* child) { return are_in(*child, is_harmless); });
}

bool Effects::are_in_later_clauses(const Node& clause) const {
  for (const Node* part = &clause; part->parent != nullptr && part->parent->is_expression();
       part = part->parent)
    if (part->parent->is_binary({"&&", "||"}) && part == &part->parent->left() &&
        are_in(part->parent->right()))
      return true;
  return false;
}

bool Effects::may_change_with(const Edit& edit) const {
  const Node* node = edit.switched;
  if (node == nullptr) return false;
  if (edit.new_operator.empty()) return are_in(*node) || are_in_later_clauses(*node);
  // Any other operator evaluates the same operands as the original.
  return node->is_binary({"&&", "||"}) && (are_in(node->right()) || are_in_later_clauses(*node));
}

} // namespace cmutate
