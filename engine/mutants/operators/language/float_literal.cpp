#include "engine/mutants/operators/language/language.hpp"

#include <fmt/core.h>

namespace cmutate::operators {
namespace {

void propose_float_literal(const Node& node, Edits& edits) {
  if (node.kind != NodeKind::float_literal) return;
  const std::string& type = node.type->name;
  if (type != "float" && type != "double" && type != "long double") return;
  const std::string_view suffix = type == "double" ? "" : node.text().substr(node.text().size() - 1);
  for (const int number : {0, 1})
    if (node.value != number) edits.replace(node, fmt::format("{}.0{}", number, suffix));
}

} // namespace

const Operator float_literal{
    .name = "float-literal",
    .set = OperatorSet::full,
    .summary = "Turns a floating-point number into 0.0 and 1.0",
    .before = "2.5",
    .after = "1.0",
    .hint = "Check a result that depends on this number, with a tolerance that is tight enough.",
    .propose = propose_float_literal,
    .limits = {.avoids_real_edits = true}};

} // namespace cmutate::operators
