#include "engine/mutants/operators/library/library.hpp"
#include "engine/mutants/operators/results.hpp"
#include "engine/mutants/operators/type_values.hpp"

namespace cmutate::operators {
namespace {

void propose_std_membership(const Node& node, Edits& edits) {
  const std::optional<LibraryCall> call = library_call(node);
  if (!call || call->receiver == nullptr || call->arguments.empty()) return;
  if (call->is_named({"contains"})) fix_answer(node, edits);
  if (const std::optional<Code> zero = number_for(node, 0); zero && call->is_named({"count"}))
    edits.replace(node, *zero);
  // Only `try_emplace` takes the arguments of a constructor.
  const bool passes_value = call->arguments.size() == 2 && call->owner->arguments.size() > 1 &&
                            (call->name == "insert_or_assign" || call->owner->arguments[1]->is_scalar() ||
                             call->owner->arguments[1]->is_string() ||
                             call->owner->arguments[1]->is_same(*call->arguments[1]->type));
  if (passes_value) rename_call(*call, counterpart(call->name, {{"insert_or_assign", "try_emplace"}}), edits);
}

} // namespace

const Operator std_membership{
    .name = "std-membership",
    .set = OperatorSet::full,
    .summary = "Fixes the answer to whether a key is there, or changes whether it is overwritten",
    .before = "seen.contains(key)",
    .after = "true",
    .hint = "Test with a key that is there already, and with one that is not.",
    .propose = propose_std_membership,
    .limits = {.avoids_macro_bodies = true}};

} // namespace cmutate::operators
