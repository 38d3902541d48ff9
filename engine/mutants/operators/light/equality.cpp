#include "engine/mutants/operators/light/light.hpp"

namespace cmutate::operators {
namespace {

/// A comparison that a template returns with its own type need not give anything that can be negated.
bool is_passed_on_as_it_is(const Node& node) {
  return node.parent->kind == NodeKind::return_statement &&
         node.parent->type->spelling.starts_with("decltype");
}

/// Where the other operator may not exist, negates the whole comparison.
void propose_equality(const Node& node, Edits& edits) {
  if (!node.is_binary({"==", "!="})) return;
  const std::string symbol = node.symbol == "==" ? "!=" : "==";
  const bool is_open = has_dependent_operand(node);
  const bool gives_bool = node.type->kind == TypeKind::boolean;
  const bool is_derived = symbol == "!=" && gives_bool && edits.dialect().is_cxx_since(2020);
  if (is_open ? is_passed_on_as_it_is(node) : is_derived || accepts_operator(node, symbol))
    edits.swap_operator(node, symbol);
  else if (is_open || gives_bool)
    edits.replace(node, "!" + parenthesised(node));
}

} // namespace

const Operator equality{.name = "equality",
                        .set = OperatorSet::light,
                        .summary = "Swaps == with !=",
                        .before = "a == b",
                        .after = "a != b",
                        .hint =
                            "Test with equal and with unequal values, and check that the outcomes differ.",
                        .propose = propose_equality};

} // namespace cmutate::operators
