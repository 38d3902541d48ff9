#include "plugin/reference/operator_tables.hpp"

#include "engine/operators/catalogue.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

namespace cmutate {
namespace {

std::string as_cell(std::string_view text) {
  return replace_all(text, "|", "\\|");
}

/// Outside code, Markdown would take some of C's operators for its own.
std::string as_prose_cell(std::string_view text) {
  return replace_all(replace_all(replace_all(as_cell(text), "*", "\\*"), "<", "\\<"), "~", "\\~");
}

std::string operator_table(std::string_view heading, OperatorSet set) {
  std::string text =
      fmt::format("\n### {}\n\n| Name | Does | Before | After |\n|---|---|---|---|\n", heading);
  for (const Operator& each : all_operators())
    if (each.set == set)
      text += fmt::format("| `{}` | {} | `{}` | `{}` |\n", each.name, as_prose_cell(each.summary),
                          as_cell(each.before), as_cell(each.after));
  return text;
}

} // namespace

std::string operator_tables() {
  return "## The catalogue\n" + operator_table("In `light` and `full`", OperatorSet::light) +
         operator_table("In `full`", OperatorSet::full) + operator_table("Only by name", OperatorSet::named);
}

} // namespace cmutate
