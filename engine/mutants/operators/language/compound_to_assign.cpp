#include "engine/mutants/operators/language/language.hpp"
#include "engine/mutants/operators/usage.hpp"

namespace cmutate::operators {
namespace {

/// Declines a right side that the left cannot hold, such as the offset of a pointer.
void propose_compound_to_assign(const Node& node, Edits& edits) {
  if (!is_assignment(node) || node.symbol == "=") return;
  const Type& target = *node.left().type;
  const bool converts = (is_number(node.left()) && is_number(node.right())) ||
                        (target.name == "std::basic_string" && node.entity != nullptr) ||
                        (target.kind == TypeKind::enumeration && target.is_same(*node.right().type));
  if (converts) edits.replace(node.symbol_span, "=", &node);
}

} // namespace

const Operator compound_to_assign{
    .name = "compound-to-assign",
    .set = OperatorSet::full,
    .summary = "Turns a compound assignment into a plain one",
    .before = "x += y",
    .after = "x = y",
    .hint = "Start from a value that is not empty or zero, or go round more than once.",
    .propose = propose_compound_to_assign,
    .limits = {.avoids_macro_bodies = true}};

} // namespace cmutate::operators
