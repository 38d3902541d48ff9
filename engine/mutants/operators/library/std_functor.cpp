#include "engine/mutants/operators/library/library.hpp"

namespace cmutate::operators {
namespace {

/// `std::plus` also joins strings.
bool works_on_numbers(const Node& object) {
  const Type* operand = object.type->element;
  if (operand == nullptr || object.role != Role::argument) return false;
  const auto is_text = [](const Node& part) { return part.type->is_string(); };
  return operand->is_arithmetic() || (operand->kind == TypeKind::nothing && !holds(*object.parent, is_text));
}

void propose_std_functor(const Node& node, Edits& edits) {
  if (works_on_numbers(node))
    swap_function_object(node, {{"plus", "minus"}, {"multiplies", "divides"}}, edits);
  if (const std::optional<LibraryCall> call = library_call(node))
    rename_call(
        *call,
        counterpart(call->name, {{"fetch_add", "fetch_sub"}, {"atomic_fetch_add", "atomic_fetch_sub"}}),
        edits);
}

} // namespace

const Operator std_functor{.name = "std-functor",
                           .set = OperatorSet::full,
                           .summary = "Swaps the arithmetic of a function object or an atomic update",
                           .before = "std::plus<>()",
                           .after = "std::minus<>()",
                           .hint = "Use values other than 0 and 1, and check the exact result.",
                           .propose = propose_std_functor};

} // namespace cmutate::operators
