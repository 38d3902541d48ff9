#include "plugin/cli/results_output.hpp"

#include "adapters/frameworks/frameworks.hpp"
#include "engine/report/json_summary.hpp"
#include "engine/support/printable.hpp"
#include "plugin/cli/publishing.hpp"

namespace cmutate {

TerminalOptions terminal_options(const Invocation& invocation, const Settings& settings) {
  return {.style = invocation.style(),
          .quiet = invocation.quiet(),
          .show_disabled = settings.show_disabled,
          .suggest_tests = settings.suggest_tests,
          .frameworks = known_frameworks()};
}

void print_results(Invocation& invocation, const Settings& settings, const Results& results,
                   const std::vector<Path>& reports, int exit_code) {
  if (invocation.json()) {
    // Publishing comes first, since its failure would be the one document to print.
    const SummaryOptions options = {settings.suggest_tests, known_frameworks(),
                                    publish(invocation, settings, results)};
    invocation.print(printable_json(json_summary(results, reports, exit_code, options)));
    return;
  }
  TerminalOptions terminal = terminal_options(invocation, settings);
  terminal.reports = reports;
  if (settings.has_reporter("terminal")) invocation.print(terminal_report(results, terminal));
  publish(invocation, settings, results);
}

} // namespace cmutate
