#include "engine/mutants/operators/light/light.hpp"
#include "engine/mutants/operators/purity.hpp"

#include <fmt/core.h>

namespace cmutate::operators {
namespace {

/// The two differ when exactly one operand is true. An operand that the first one guards is only looked at
/// where the program does so too.
std::string when_logical_differs(const Node& node) {
  if (!is_repeatable(node)) return {};
  const std::string left = parenthesised(node.left());
  const std::string right = parenthesised(node.right());
  if (is_harmless(node.right())) return fmt::format("!{} != !{}", left, right);
  return node.symbol == "&&" ? fmt::format("!({} && {})", left, right) : fmt::format("{} || {}", left, right);
}

/// Adds parentheses where the other operator's precedence would group the operands anew.
void propose_logical(const Node& node, Edits& edits) {
  if (!node.is_binary({"&&", "||"})) return;
  const bool was_and = node.symbol == "&&";
  if (!accepts_operator(node, was_and ? "||" : "&&")) return;
  const std::string_view written = node.symbol_span.in(node.source);
  const char* in_words = was_and ? "or" : "and";
  const char* in_signs = was_and ? "||" : "&&";
  const std::string symbol = written == node.symbol ? in_signs : in_words;

  const bool frees_itself = was_and && node.parent != nullptr && node.parent->is_binary({"&&"});
  const bool splits_left = !was_and && node.left().is_binary({"||"});
  Span span = node.symbol_span;
  std::string replacement = symbol;
  if (frees_itself || splits_left) {
    span = node.span.value();
    const std::string_view left = node.left().text();
    const auto left_end = static_cast<std::uint32_t>(span.begin + left.size());
    const std::string rest = fmt::format("{}{}{}", Span{left_end, node.symbol_span.begin}.in(node.source),
                                         symbol, Span{node.symbol_span.end, span.end}.in(node.source));
    replacement = frees_itself ? fmt::format("({}{})", left, rest) : fmt::format("({}){}", left, rest);
  }
  Edit& edit = edits.replace(span, replacement, &node);
  edit.differs = when_logical_differs(node);
  edit.hint = fmt::format("Test a case in which just one of {} and {} is true.", quoted(node.left()),
                          quoted(node.right()));
}

} // namespace

const Operator logical{.name = "logical",
                       .set = OperatorSet::light,
                       .summary = "Swaps && with ||",
                       .before = "a && b",
                       .after = "a || b",
                       .hint = "Test a case in which one operand is true and the other false.",
                       .propose = propose_logical};

} // namespace cmutate::operators
