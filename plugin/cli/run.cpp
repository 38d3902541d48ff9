#include "engine/pipeline/run.hpp"

#include "engine/report/json_summary.hpp"
#include "engine/report/outcome.hpp"
#include "engine/report/reporters.hpp"
#include "engine/report/terminal_report.hpp"
#include "plugin/cli/open_project.hpp"

#include <algorithm>

namespace cmutate {
namespace {

int run_action(Invocation& invocation) {
  const OpenProject project(invocation, invocation.operands(), OpenProject::Writes::reports_too);
  const Settings& settings = project.settings();
  TerminalOptions terminal{
      .style = invocation.style(), .quiet = invocation.quiet(), .show_disabled = settings.show_disabled};
  if (settings.dry_run) {
    const Results results = list_mutants(project.context());
    invocation.print(invocation.json() ? json_mutant_listing(results) : mutant_listing(results, terminal));
    return 0;
  }

  const Results results = run_mutants(project.context());
  terminal.reports = write_reports(results, settings.reporters, settings.reports_dir);
  const int exit_code = exit_code_of(results, settings.strict_exit_codes);
  if (invocation.json())
    invocation.print(json_summary(results, terminal.reports, exit_code));
  else if (std::ranges::count(settings.reporters, "terminal") > 0)
    invocation.print(terminal_report(results, terminal));
  return exit_code;
}

} // namespace

CliCommand run_command() {
  return {.name = "run",
          .summary = "Mutate the project, run its tests and report what they miss",
          .operands = {.usage = "[SCOPE...]", .most = Operands::unlimited},
          .option_groups = {project_options(), run_options()},
          .action = run_action,
          .examples = {"cmutate run", "cmutate run -B out/debug src/parser.cpp:10-80",
                       "cmutate run 'shop::Cart::*' --tests '^Cart' --min-score 85"}};
}

} // namespace cmutate
