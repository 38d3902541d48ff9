#include "engine/mutants/operators/common_edits.hpp"

#include "engine/mutants/operators/expressions.hpp"
#include "engine/mutants/operators/flow.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

namespace cmutate {
namespace {

std::string when_result_differs(const Node& statement, const Node& result, const TypeValue& value) {
  if (!value.number || result.is_constant || !is_repeatable(result)) return {};
  if (statement.type->kind == TypeKind::boolean)
    return (value.number == 1 ? "!" : "!!") + parenthesised(result);
  return parenthesised(result) + " != " + value.text;
}

} // namespace

Edit& return_instead(const Node& statement, const TypeValue& value, Edits& edits) {
  const Node& result = statement.left();
  Edit& edit =
      edits.replace(result.span.value(), value.text, elides_visible_copy(statement) ? nullptr : &statement);
  edit.differs = when_result_differs(statement, result, value);
  edit.replaces_body = is_whole_body(statement);
  edit.traced_result = value.number;
  if (value.text == "\"\"")
    edit.traced_result = 1;
  else if (value.is_empty && (statement.type->is_scalar()))
    edit.traced_result = 0;
  edit.hint = fmt::format("Check the result in a case where {} is returned, and is not `{}`.", quoted(result),
                          value.text);
  return edit;
}

bool elides_visible_copy(const Node& statement) {
  if (statement.kind != NodeKind::return_statement || statement.children.empty()) return false;
  const Entity* variable = without_parentheses(statement.left()).entity;
  return statement.type->has_own_copy && variable != nullptr && variable->kind == EntityKind::variable &&
         variable->is_local && !variable->is_static;
}

void force_true_and_false(const Node& call, Edits& edits) {
  if (is_unused(call)) return;
  for (const bool answer : {true, false})
    edits.replace(call, truth_literal(answer, edits.dialect())).hint =
        fmt::format("Test a case in which {} is {}.", quoted(call), !answer);
}

Edit& empty_body(const Node& block, Edits& edits) {
  const bool is_lone = block.children.size() == 1 && block.left().is_expression() && block.left().is_written;
  Edit& edit = is_lone ? edits.replace(block.left(), "") : edits.replace(block, "{}");
  edit.replaces_body = is_function_body(block);
  return edit;
}

void swap_fold_operator(const Node& fold, std::string_view symbol, Edits& edits) {
  edits.replace(fold.symbol_span, replace_all(fold.symbol_span.in(fold.source), fold.fold_symbol, symbol),
                &fold);
}

bool can_promote(const Node& part, const Node& whole) {
  if (!part.span || !whole.span) return false;
  // Flags with operators of their own may not convert to `bool`.
  const bool has_truth =
      part.type->is_scalar() && (part.type->kind != TypeKind::enumeration || is_built_in(whole));
  if (is_used_as_bool(whole) && (has_truth || is_used_as_bool(part))) return true;
  if (!part.type->is_same(*whole.type)) return false;
  if (!is_addressable(whole) && whole.kind != NodeKind::conditional)
    return part.type->is_copyable && is_read(whole);
  // An lvalue must stay an lvalue, and a writable one must stay writable.
  const bool stays_object = is_addressable(part) && (whole.type->is_const || !part.type->is_const);
  return (stays_object && is_addressable(whole)) || (part.type->is_copyable && is_copied(whole));
}

void promote(const Node& part, const Node& whole, Edits& edits) {
  if (can_promote(part, whole))
    edits.replace(whole, code_of(part)).hint = fmt::format(
        "Test a case in which {} differs from {}, and check the outcome.", quoted(whole), quoted(part));
}

} // namespace cmutate
