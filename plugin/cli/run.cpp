#include "engine/run/run.hpp"

#include "engine/report/json_summary.hpp"
#include "engine/report/outcome.hpp"
#include "engine/report/terminal_findings.hpp"
#include "engine/support/printable.hpp"
#include "plugin/cli/open_project.hpp"
#include "plugin/cli/results_output.hpp"

namespace cmutate {
namespace {

/// The settings of a project also serve its main branch, which has no base.
void check_base(Invocation& invocation, const Request& request) {
  if (!request.fails_on_new() || !request.settings.scope.since.empty() ||
      !request.settings.compare_to.empty())
    return;
  if (invocation.has("--fail-on-new"))
    throw Error("--fail-on-new needs a base",
                "Add --since with a git revision, or --compare-to with a run or report.");
  invocation.observer().note("Without --since or --compare-to there is no base, so no mutant is new.");
}

int run_action(Invocation& invocation) {
  const OpenProject project(invocation, invocation.operands(), OpenProject::Writes::reports_too);
  const Settings& settings = project.settings();
  if (settings.dry_run) {
    const Results results = list_mutants(project.request(), project.tools(), invocation.observer());
    invocation.print(invocation.json() ? printable_json(json_mutant_listing(results))
                                       : mutant_listing(results, terminal_options(invocation, settings)));
    return 0;
  }
  check_base(invocation, project.request());
  check_publishing(settings, project.tools().project().source_root);
  const auto [results, reports] = run_mutants(project.request(), project.tools(), invocation.observer());
  const int exit_code = exit_code_of(results, settings.strict_exit_codes);
  print_results(invocation, settings, results, reports, exit_code);
  return exit_code;
}

} // namespace

CliCommand run_command() {
  return {
      .name = "run",
      .summary = "Mutate the project, run its tests and report what they miss",
      .operands = {.usage = "[SCOPE...]", .most = Operands::unlimited},
      .option_groups = {project_options(), run_options()},
      .action = run_action,
      .examples = {"cmutate run", "cmutate run -B out/debug src/parser.cpp:10-80",
                   "cmutate run 'shop::Cart::*' --tests '^Cart' --min-score 85"},
      .details =
          "A SCOPE is a file, a folder, a glob, lines (`src/a.cpp:10-40`), a function, a class or a pattern "
          "of names (`shop::*`). With none, it mutates all subjects, or else all of the project's own code."};
}

} // namespace cmutate
