#include "engine/mutants/operators/exemption_rules.hpp"
#include "engine/mutants/operators/expressions.hpp"
#include "engine/mutants/operators/flow.hpp"
#include "engine/mutants/operators/noise_names.hpp"
#include "engine/support/glob.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

namespace cmutate {
namespace {

using Reason = std::optional<std::string>;

std::string assertion(std::string_view name) {
  return fmt::format("in an assertion ({})", name);
}

std::string logging(std::string_view name) {
  return fmt::format("in logging ({})", name);
}

Reason chosen_by_user(std::string_view name, const NoiseRules& rules) {
  for (const std::string& pattern : rules.ignored_calls)
    if (!name.empty() && name_matches(pattern, name))
      return fmt::format("in {}, which ignore_calls names as '{}'", name, pattern);
  return std::nullopt;
}

bool jumps(const Node& node) {
  return node.kind == NodeKind::return_statement || node.kind == NodeKind::goto_statement;
}

/// Whether the use of a macro around this node gives no value and does not leave the function. In a macro's
/// body, the use is all that there is.
bool only_reports(std::string_view macro, const Node& node) {
  const Node* use = nullptr;
  const Node* outermost = &node;
  for (const Node* around = &node; around != nullptr; around = around->parent) {
    outermost = around;
    if (around->leading_macro == macro && around->kind != NodeKind::function) use = around;
  }
  if (use == nullptr && outermost->kind == NodeKind::function) return true;
  if (use == nullptr) use = outermost;
  const bool is_body = use->parent == nullptr;
  const bool gives_nothing = use->is_statement() || is_unused(*use) ||
                             use->type->kind == TypeKind::void_type ||
                             (is_body && (use->kind == NodeKind::call || !use->type->is_scalar()));
  return gives_nothing && !any_node(*use, jumps);
}

Reason macro_reason(std::string_view name, const Node& node, const NoiseRules& rules) {
  if (rules.has("assertions") && is_assertion_macro(name)) return assertion(name);
  if (rules.has("logging") && is_logging_macro(name) && only_reports(name, node)) return logging(name);
  return chosen_by_user(name, rules);
}

/// `LOG(INFO) << a << b`.
Reason stream_reason(const Node& node, const NoiseRules& rules) {
  const Node* stream = &node;
  while (stream->is_binary({"<<"})) stream = &stream->left();
  if (rules.has("logging") && stream->entity != nullptr && stream->entity->qualified_name == "std::clog")
    return logging("std::clog");
  return stream->type->is_integer() ? std::nullopt : macro_reason(stream->leading_macro, node, rules);
}

/// In a template a member's call may name no function yet. Then the name and the object's class stand for it.
std::optional<Entity> dependent_member(const Node& call) {
  const std::string_view callee = call.left().text();
  const std::size_t separator = callee.find_last_of(".>");
  if (separator == std::string_view::npos || separator + 1 == callee.size()) return std::nullopt;
  const Node* object = receiver_of(call);
  const Type* type = object == nullptr ? &no_type() : object->type;
  if (type->kind == TypeKind::pointer && type->element != nullptr) type = type->element;
  Entity member{.kind = EntityKind::function, .name = std::string(trim(callee.substr(separator + 1)))};
  member.qualified_name = type->name + "::" + member.name;
  return member;
}

Reason call_reason(const Node& call, const NoiseRules& rules) {
  const Entity* callee = call.entity != nullptr ? call.entity : call.left().first_overload;
  const std::optional<Entity> member = callee == nullptr ? dependent_member(call) : std::nullopt;
  if (member) callee = &*member;
  if (callee == nullptr) return std::nullopt;
  if (Reason reason = chosen_by_user(callee->qualified_name, rules)) return reason;
  // A function whose result is used does more than report.
  if (call.type->kind != TypeKind::void_type && !is_discarded(call)) return std::nullopt;
  if (rules.has("assertions") && is_assertion_function(*callee)) return assertion(callee->name);
  if (rules.has("logging") && is_logging_function(*callee)) return logging(callee->name);
  if (rules.has("capacity-hints") && is_capacity_hint(*callee))
    return fmt::format("in a capacity hint ({})", callee->name);
  return std::nullopt;
}

Reason own_reason(const Node& node, const NoiseRules& rules) {
  if (node.kind == NodeKind::call) return call_reason(node, rules);
  return node.is_binary({"<<"}) ? stream_reason(node, rules) : std::nullopt;
}

/// The reason to ignore a statement that consists of noise alone.
Reason statement_reason(const Node& statement, const NoiseRules& rules) {
  if (!statement.is_written) return macro_reason(statement.leading_macro, statement, rules);
  if (statement.is_expression())
    return always_leaves(statement) ? std::nullopt : own_reason(statement, rules);
  if (statement.kind != NodeKind::block && statement.kind != NodeKind::if_statement) return std::nullopt;
  Reason reason;
  for (const Node* part : statement.children) {
    // An assertion that this build leaves out may leave only its `;`.
    if (part->text() == ";" && reason) continue;
    if (part->role == Role::condition && !any_node(*part, is_assignment)) continue;
    reason = statement_reason(*part, rules);
    if (!reason) break;
  }
  return reason;
}

/// `if (verbose) log(…)`. A call in the condition may do the real work.
Reason guard_reason(const Node& condition, const NoiseRules& rules) {
  if (condition.parent->kind != NodeKind::if_statement || has_call_or_increment(condition))
    return std::nullopt;
  return statement_reason(*condition.parent, rules);
}

/// Whether a string passed to this node becomes an error message.
bool takes_message(const Node& node) {
  if (node.kind == NodeKind::throw_expression) return true;
  if (node.kind == NodeKind::construction) return is_exception_class(node.type->name);
  if (node.kind == NodeKind::call) {
    const Entity* callee = node.entity != nullptr ? node.entity : node.left().first_overload;
    return callee != nullptr && is_discarded(node) && reports_error(*callee);
  }
  if (node.entity == nullptr || !node.entity->type->is_text()) return false;
  const bool declares = node.kind == NodeKind::function || node.kind == NodeKind::variable;
  return declares && (is_error_text(node.entity->qualified_name) || node.entity->name == "what");
}

/// `const char* token_names[] = {"PLUS", "MINUS"}`, which is there to print an enumerator.
bool is_in_table_of_names(const Node& node) {
  const Node* list = node.parent;
  if (node.kind != NodeKind::string_literal || list == nullptr || list->kind != NodeKind::initializer_list ||
      list->role != Role::initializer || list->parent->entity == nullptr ||
      !is_list_of_names(*list->parent->entity))
    return false;
  return node.text().find_first_not_of("\"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") == std::string_view::npos &&
         std::ranges::any_of(list->children, [](const Node* each) { return contains(each->text(), "_"); });
}

bool is_in_error_message(const Node& node) {
  bool is_in_text = false;
  for (const Node* around = &node; around != nullptr; around = around->parent) {
    if (is_in_text && takes_message(*around)) return true;
    is_in_text = is_in_text || (around->is_expression() && around->type->is_text());
  }
  return false;
}

bool is_pointer(const Node& node) {
  return node.type->kind == TypeKind::pointer;
}

/// `if (p) free(p);`
bool guards_release(const Node& condition, const Node& statement) {
  const Node& pointer =
      condition.is_binary({"!="}) && is_zero(condition.right()) ? condition.left() : condition;
  const bool releases = statement.kind == NodeKind::call
                            ? statement.entity != nullptr && is_free_function(*statement.entity)
                            : statement.text().starts_with("delete");
  return is_pointer(pointer) && releases && !statement.children.empty() && !pointer.text().empty() &&
         statement.right().text() == pointer.text();
}

/// `if (a == b) return true;` for two pointers, before their objects are compared.
bool skips_comparison(const Node& condition, const Node& statement) {
  const Node* function = function_around(statement);
  return condition.is_binary({"=="}) && is_pointer(condition.left()) && is_pointer(condition.right()) &&
         !is_zero(condition.left()) && !is_zero(condition.right()) &&
         statement.kind == NodeKind::return_statement && function != nullptr && function->entity != nullptr &&
         is_comparing_function(*function->entity);
}

} // namespace

std::optional<std::string> noise_reason(const Node& node, std::span<const std::string_view> macros,
                                        const NoiseRules& rules) {
  for (const std::string_view macro : macros)
    if (Reason reason = macro_reason(macro, node, rules)) return reason;
  if (node.kind == NodeKind::block)
    if (Reason reason = statement_reason(node, rules)) return reason;
  for (const Node* around = &node; around != nullptr; around = around->parent) {
    Reason reason = own_reason(*around, rules);
    if (!reason && around->role == Role::condition) reason = guard_reason(*around, rules);
    if (reason) return reason;
  }
  if (rules.has("error-messages") && is_in_error_message(node)) return "in the message of an error";
  if (rules.has("enumerator-names") && is_in_table_of_names(node)) return "in a table of enumerators' names";
  return std::nullopt;
}

std::optional<std::string> shortcut_reason(const Node& node, const Edit& edit) {
  const Node* condition = node.child(Role::condition);
  if (node.kind != NodeKind::if_statement || condition == nullptr || condition->span != edit.span ||
      node.child(Role::otherwise) != nullptr)
    return std::nullopt;
  const Node* statement = lone_statement(node.right());
  if (statement == nullptr) return std::nullopt;
  const Node& test = without_parentheses(*condition);
  if ((edit.replacement == "true" || edit.replacement == "1") && guards_release(test, *statement))
    return "the check only saves releasing a null pointer";
  if ((edit.replacement == "false" || edit.replacement == "0") && skips_comparison(test, *statement))
    return "the check only saves comparing an object with itself";
  return std::nullopt;
}

} // namespace cmutate
