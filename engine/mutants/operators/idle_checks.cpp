#include "engine/mutants/operators/idle_checks.hpp"

#include "engine/mutants/operators/flow.hpp"
#include "engine/mutants/operators/noise_names.hpp"

namespace cmutate {
namespace {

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

std::optional<std::string> idle_check_reason(const Node& node, const Edit& edit) {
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
