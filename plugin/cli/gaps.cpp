#include "engine/report/json_gaps.hpp"
#include "engine/report/terminal_gaps.hpp"
#include "engine/store/result_store.hpp"
#include "plugin/cli/invocation.hpp"
#include "plugin/cli/named_gaps.hpp"
#include "plugin/cli/stored_report.hpp"

namespace cmutate {
namespace {

int list_gaps(Invocation& invocation) {
  const BuildLocation location = invocation.reports_location();
  const Results report = load_results(invocation.settings(location).reports_dir);
  const std::vector<Gap> gaps = gaps_named(invocation.operands(), report, source_root_of(report, location));
  if (invocation.json())
    invocation.print_json({{"gaps", gaps_json(gaps)}});
  else
    invocation.print(terminal_gaps(report, gaps, SIZE_MAX, invocation.style()) + gap_count_text(gaps) +
                     ".\n");
  return 0;
}

} // namespace

CliCommand gaps_command() {
  return {
      .name = "gaps",
      .summary = "List the tests that are missing, best first",
      .operands = {.usage = "[SCOPE|ID...]", .most = Operands::unlimited},
      .option_groups = {project_options()},
      .action = list_gaps,
      .examples = {"cmutate gaps", "cmutate gaps src/cart.cpp shop::Stock"},
      .details =
          "It reads the stored results. A SCOPE is a file, a folder, a glob, lines, a function or a class; "
          "a gap is listed if one of its mutants lies there, or has an id that starts with ID."};
}

} // namespace cmutate
