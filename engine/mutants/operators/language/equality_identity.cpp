#include "engine/mutants/operators/language/language.hpp"
#include "engine/mutants/operators/usage.hpp"

#include <fmt/core.h>

namespace cmutate::operators {
namespace {

bool is_followed_pointer(const Node& node) {
  return node.kind == NodeKind::prefix && node.symbol == "*" && is_built_in(node) && node.left().span;
}

/// The two texts of `strcmp(a, b) == 0`.
std::vector<const Node*> compared_texts(const Node& comparison) {
  const Node& call = comparison.left();
  const bool compares = call.kind == NodeKind::call && call.is_written && call.entity != nullptr &&
                        call.entity->is_system && call.entity->name == "strcmp" &&
                        is_zero(comparison.right());
  return compares ? arguments_of(call) : std::vector<const Node*>();
}

/// Takes two objects of one type.
void propose_equality_identity(const Node& node, Edits& edits) {
  if (!node.is_binary({"==", "!="}) || !node.type->is_arithmetic()) return;
  const auto compare = [&](const Code& left, const Code& right) {
    const Precedence needed = Precedence::relation;
    edits.replace(node, fmt::format("{} {} {}", left.binding(needed), node.symbol, right.binding(needed)));
  };
  const Node& left = without_parentheses(node.left());
  const Node& right = without_parentheses(node.right());
  if (const auto texts = compared_texts(node); texts.size() == 2 && texts[0]->span && texts[1]->span)
    compare(code_of(*texts[0]), code_of(*texts[1]));
  if (!left.span || !right.span || !left.type->is_same(*right.type)) return;
  if (is_followed_pointer(left) && is_followed_pointer(right))
    compare(code_of(left.left()), code_of(right.left()));
  else if (is_addressable(left) && is_addressable(right))
    compare(prefixed("&", left), prefixed("&", right));
}

} // namespace

const Operator equality_identity{.name = "equality-identity",
                                 .set = OperatorSet::full,
                                 .summary = "Compares the addresses of two objects instead of their values",
                                 .before = "a == b",
                                 .after = "&a == &b",
                                 .hint = "Compare two separate objects that are equal.",
                                 .propose = propose_equality_identity,
                                 .limits = {.avoids_macro_bodies = true, .avoids_real_edits = true}};

} // namespace cmutate::operators
