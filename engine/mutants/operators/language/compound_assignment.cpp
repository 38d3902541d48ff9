#include "engine/mutants/operators/language/language.hpp"
#include "engine/mutants/operators/usage.hpp"

#include <map>

namespace cmutate::operators {
namespace {

/// Declines appending to a string, dividing by a constant zero, and in a template all but numbers.
void propose_compound_assignment(const Node& node, Edits& edits) {
  static const std::map<std::string_view, std::string> counterparts = {
      {"+=", "-="}, {"-=", "+="}, {"*=", "/="}, {"/=", "*="},   {"%=", "/="},
      {"&=", "|="}, {"|=", "&="}, {"^=", "|="}, {"<<=", ">>="}, {">>=", "<<="}};
  const auto found = is_assignment(node) ? counterparts.find(node.symbol) : counterparts.end();
  if (found == counterparts.end() || !accepts_operator(node, found->second)) return;
  if (found->second == "/=" && is_zero(node.right())) return;
  const bool holds_number = is_number(node.left()) || node.left().type->kind == TypeKind::pointer;
  if (has_dependent_operand(node) && !holds_number) return;
  edits.replace(node.symbol_span, found->second, &node);
}

} // namespace

const Operator compound_assignment{.name = "compound-assignment",
                                   .set = OperatorSet::full,
                                   .summary = "Swaps the operator of a compound assignment",
                                   .before = "x += y",
                                   .after = "x -= y",
                                   .hint =
                                       "Use a right side other than 0 and 1, and check the value afterwards.",
                                   .propose = propose_compound_assignment};

} // namespace cmutate::operators
