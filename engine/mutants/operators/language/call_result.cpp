#include "engine/mutants/operators/language/language.hpp"
#include "engine/mutants/operators/results.hpp"
#include "engine/mutants/operators/type_values.hpp"
#include "engine/mutants/operators/usage.hpp"

namespace cmutate::operators {
namespace {

void replace_predicate(const Node& call, Edits& edits) {
  fix_answer(call, edits);
  // A light operator removes the `!` before it.
  if (call.parent->symbol != "!") edits.replace(call, prefixed("!", call));
}

/// Takes calls that return a number, a truth value or a pointer by value.
void propose_call_result(const Node& node, Edits& edits) {
  if (node.kind != NodeKind::call || node.entity == nullptr || is_unused(node)) return;
  const Type& type = *node.type;
  if (node.entity->type->is_reference || node.entity->name.starts_with("__builtin") || !type.is_scalar())
    return;
  if (is_tested(node) || (type.kind == TypeKind::boolean && edits.dialect().is_cxx)) {
    replace_predicate(node, edits);
  } else if (type.kind == TypeKind::pointer) {
    if (is_converted_anyway(node) && node.converted_type->kind == TypeKind::pointer)
      edits.replace(node, null_literal(edits.dialect()));
  } else {
    for (const int number : {0, 42})
      if (const std::optional<Code> code = number_for(node, number);
          code && (number != 0 || !bars_zero(node)))
        edits.replace(node, *code);
  }
}

} // namespace

const Operator call_result{.name = "call-result",
                           .set = OperatorSet::full,
                           .summary = "Uses a fixed value in place of a call, or negates a predicate",
                           .before = "size = count(items)",
                           .after = "size = 0",
                           .hint = "Test a case in which the result of this call makes a difference.",
                           .propose = propose_call_result,
                           .limits = {.avoids_macro_bodies = true, .avoids_real_edits = true}};

} // namespace cmutate::operators
