#include "engine/mutants/operators/catalogue.hpp"
#include "plugin/cli/invocation.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace cmutate {
namespace {

nlohmann::ordered_json operators_as_json() {
  auto list = nlohmann::ordered_json::array();
  for (const Operator& each : all_operators())
    list.push_back({{"name", each.name},
                    {"set", name_of(each.set)},
                    {"summary", each.summary},
                    {"before", each.before},
                    {"after", each.after}});
  return {{"operators", list}};
}

std::string operators_as_text(const TerminalStyle& style) {
  std::size_t width = 0;
  for (const Operator& each : all_operators()) width = std::max(width, each.name.size());
  std::string text;
  for (const Operator& each : all_operators())
    text += fmt::format("{}  {:<5}  {}\n{:{}}{}  becomes  {}\n",
                        style.paint(Ink::bold, fmt::format("{:<{}}", each.name, width)), name_of(each.set),
                        each.summary, "", width + 9, style.paint(Ink::red, each.before),
                        style.paint(Ink::green, each.after));
  return text +
         "\n--operators takes light, full (which includes light), or names with commas between them.\n";
}

int list_operators(Invocation& invocation) {
  if (invocation.json())
    invocation.print_json(operators_as_json());
  else
    invocation.print(operators_as_text(invocation.style()));
  return 0;
}

} // namespace

CliCommand operator_list_command() {
  return {.name = "operator list",
          .summary = "List the mutation operators, with their sets and examples",
          .action = list_operators,
          .examples = {"cmutate operator list"}};
}

} // namespace cmutate
