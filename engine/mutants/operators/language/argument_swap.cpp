#include "engine/mutants/operators/language/language.hpp"
#include "engine/mutants/operators/usage.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <set>

namespace cmutate::operators {
namespace {

bool ignores_order(const Entity& callee) {
  static const std::set<std::string> names = {"min",     "max",        "fmin",   "fmax",  "minmax", "swap",
                                              "hypot",   "gcd",        "lcm",    "equal", "equals", "strcmp",
                                              "strncmp", "strcasecmp", "memcmp", "calloc"};
  return names.contains(to_lower(callee.name));
}

bool are_alike(const Type& one, const Type& other) {
  return one.is_same(other) && one.is_reference == other.is_reference &&
         (!one.is_reference || one.is_const == other.is_const);
}

void swap_texts(const Node& first, const Node& second, const Node* switched, Edits& edits) {
  if (!first.span || !second.span || first.span->end > second.span->begin || first.text() == second.text())
    return;
  const std::string_view between = Span{first.span->end, second.span->begin}.in(first.source);
  edits
      .replace({first.span->begin, second.span->end},
               fmt::format("{}{}{}", second.text(), between, first.text()), switched)
      .hint = fmt::format("Test with {} different from {}, and check which went where.", quoted(first),
                          quoted(second));
}

void swap_arguments(const Node& call, Edits& edits) {
  const std::vector<const Node*> arguments = arguments_of(call);
  for (std::size_t index = 1; index < arguments.size(); ++index) {
    const Node& first = *arguments[index - 1];
    const Node& second = *arguments[index];
    const Type* parameter = parameter_for(second);
    if (parameter == nullptr || !are_alike(*parameter_for(first), *parameter)) continue;
    // The two ends of a range, which in the other order is none.
    if (call.entity->qualified_name.starts_with("std::") && !parameter->is_arithmetic()) continue;
    const bool is_written_to = parameter->is_reference && !parameter->is_const;
    if (is_written_to && is_addressable(first) != is_addressable(second)) continue;
    if (first.value && first.value == second.value) continue;
    if (!call.entity->has_rivals || first.type->is_same(*second.type))
      swap_texts(first, second, &call, edits);
  }
}

/// Declines functions to which the order means nothing.
void propose_argument_swap(const Node& node, Edits& edits) {
  if ((node.kind == NodeKind::call || is_temporary(node)) && node.entity != nullptr &&
      !ignores_order(*node.entity))
    swap_arguments(node, edits);
  if (node.kind != NodeKind::variable) return;
  for (std::size_t index = 1; index < node.children.size(); ++index) {
    const Node& first = *node.children[index - 1];
    const Node& second = *node.children[index];
    if (first.kind == NodeKind::other_declaration && second.kind == first.kind &&
        first.type->is_same(*second.type))
      swap_texts(first, second, nullptr, edits);
  }
}

} // namespace

const Operator argument_swap{
    .name = "argument-swap",
    .set = OperatorSet::full,
    .summary = "Swaps two neighbouring arguments, or names of a structured binding, of one type",
    .before = "divide(a, b)",
    .after = "divide(b, a)",
    .hint = "Test with two different values here, and check which went where.",
    .propose = propose_argument_swap,
    .limits = {.avoids_macro_bodies = true}};

} // namespace cmutate::operators
