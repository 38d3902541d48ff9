#include "plugin/cli/results_output.hpp"

#include "engine/report/json_summary.hpp"

#include <algorithm>

namespace cmutate {

TerminalOptions terminal_options(const Invocation& invocation, const Settings& settings) {
  return {.style = invocation.style(),
          .quiet = invocation.quiet(),
          .show_disabled = settings.show_disabled,
          .suggest_tests = settings.suggest_tests};
}

void print_results(Invocation& invocation, const Settings& settings, const Results& results,
                   const std::vector<Path>& reports, int exit_code) {
  TerminalOptions terminal = terminal_options(invocation, settings);
  terminal.reports = reports;
  if (invocation.json())
    invocation.print(json_summary(results, reports, exit_code, settings.suggest_tests));
  else if (std::ranges::count(settings.reporters, "terminal") > 0)
    invocation.print(terminal_report(results, terminal));
}

} // namespace cmutate
