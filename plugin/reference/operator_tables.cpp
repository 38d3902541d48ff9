#include "plugin/reference/operator_tables.hpp"

#include "engine/mutants/operators/catalogue.hpp"
#include "plugin/reference/markdown_escapes.hpp"

#include <fmt/core.h>

namespace cmutate {
namespace {

std::string operator_table(std::string_view heading, OperatorSet set) {
  std::string text =
      fmt::format("\n### {}\n\n| Name | Does | Before | After |\n|---|---|---|---|\n", heading);
  for (const Operator& each : all_operators())
    if (each.set == set)
      text += fmt::format("| `{}` | {} | {} | {} |\n", each.name, prose_cell(each.summary),
                          code_cell(each.before), code_cell(each.after));
  return text;
}

} // namespace

std::string operator_tables() {
  return "## The catalogue\n" + operator_table("In `light` and `full`", OperatorSet::light) +
         operator_table("In `full`", OperatorSet::full) + operator_table("Only by name", OperatorSet::named);
}

} // namespace cmutate
