#include "engine/mutants/operators/language/language.hpp"
#include "engine/mutants/operators/type_values.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

namespace cmutate::operators {
namespace {

/// The one value between the brackets. Null if there are none, or several.
const Node* value_in(const Node& initializer) {
  const bool holds_values = initializer.kind == NodeKind::initializer_list ||
                            (initializer.kind == NodeKind::construction && !initializer.children.empty() &&
                             initializer.text().starts_with(initializer.initialises->name));
  if (!holds_values) return &initializer;
  return initializer.children.size() == 1 ? &initializer.left() : nullptr;
}

bool stands_in_brackets(const Node& value) {
  const std::string_view before = trim(value.source.substr(0, value.span->begin));
  return before.ends_with('(') || before.ends_with('{');
}

/// Empty brackets make the member zero, and never leave it unset. Declines references, and classes for which
/// they may not compile.
void propose_member_initializer(const Node& node, Edits& edits) {
  if (node.kind != NodeKind::function) return;
  for (const Node* initializer : node.children) {
    const Entity* member = initializer->initialises;
    const Node* value = member == nullptr ? nullptr : value_in(*initializer);
    if (value == nullptr || !value->span || is_zero(*value) || !stands_in_brackets(*value)) continue;
    if (const std::string empty = empty_stand_in(*value, *member->type, "this->" + member->name);
        !empty.empty()) {
      // In braces, the `int` that `?:` would make of a narrower type may not be narrowed again.
      const bool is_braced = initializer->kind == NodeKind::initializer_list && member->type->is_arithmetic();
      edits.replace(*value, "").stand_in = is_braced ? fmt::format("({})0", value->type->name) : empty;
    }
  }
}

} // namespace

const Operator member_initializer{
    .name = "member-initializer",
    .set = OperatorSet::full,
    .summary = "Drops the value of a member in a constructor's list",
    .before = ": size_(n)",
    .after = ": size_()",
    .hint = "Construct the object with a value that is not empty or zero, and check that it kept it.",
    .propose = propose_member_initializer,
    .limits = {.avoids_macro_bodies = true, .avoids_real_edits = true}};

} // namespace cmutate::operators
