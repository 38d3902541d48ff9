#include "engine/mutants/operators/light/light.hpp"

namespace cmutate::operators {
namespace {

/// Declines iterators that only go forward. In a template, their type's name is all that tells.
void propose_increment(const Node& node, Edits& edits) {
  if (node.symbol != "++" && node.symbol != "--") return;
  const std::string symbol = node.symbol == "++" ? "--" : "++";
  const Type& type = *node.left().type;
  if (type.kind == TypeKind::boolean || !accepts_operator(node, symbol)) return;
  if (type.kind == TypeKind::dependent)
    for (const char* category : {"Input", "Output", "Forward"})
      if (type.spelling.find(category) != std::string::npos) return;
  edits.swap_operator(node, symbol);
}

} // namespace

const Operator increment{.name = "increment",
                         .set = OperatorSet::light,
                         .summary = "Swaps ++ with --",
                         .before = "++i",
                         .after = "--i",
                         .hint = "Check the count or position after this step.",
                         .propose = propose_increment};

} // namespace cmutate::operators
