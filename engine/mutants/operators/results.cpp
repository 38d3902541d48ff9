#include "engine/mutants/operators/results.hpp"

#include "engine/mutants/operators/flow.hpp"
#include "engine/mutants/operators/purity.hpp"
#include "engine/mutants/operators/usage.hpp"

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

void fix_answer(const Node& call, Edits& edits) {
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

} // namespace cmutate
