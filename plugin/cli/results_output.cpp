#include "plugin/cli/results_output.hpp"

#include "adapters/dashboard/upload.hpp"
#include "adapters/frameworks/frameworks.hpp"
#include "engine/report/github_report.hpp"
#include "engine/report/json_report.hpp"
#include "engine/report/json_summary.hpp"
#include "engine/store/result_store.hpp"
#include "engine/support/environment.hpp"
#include "engine/support/printable.hpp"

#include <iostream>

namespace cmutate {
namespace {

void tell_github(Invocation& invocation, const Results& results) {
  invocation.observer().end_activity();
  if (invocation.json())
    std::cerr << github_annotations(results); // the runner reads both streams
  else
    invocation.print(github_annotations(results));
  const Path summary = environment_variable("GITHUB_STEP_SUMMARY");
  if (!summary.empty() && !append_step_summary(results, summary))
    invocation.observer().warn("the step's summary is full, so the results are not added to it");
}

/// The dashboard refuses a report with pending mutants.
Results without_pending(Results results) {
  for (MutantStatus* status : statuses_in(results))
    if (status->verdict == Verdict::pending)
      *status = {.verdict = status->passed_so_far ? Verdict::survived : Verdict::ignored,
                 .reason = status->passed_so_far ? "it has passed its tests so far" : "it is not tested yet"};
  return results;
}

std::string tell_dashboard(Observer& observer, const Settings& settings, const Results& results) {
  if (results.shard) {
    observer.note("A shard is not uploaded to the dashboard; the merged report is.");
    return {};
  }
  const DashboardDestination destination = dashboard_destination(settings.dashboard, results.source_root);
  observer.begin("Uploading to the dashboard", 0);
  // Unlike `results`, the stored ones hold all that is known of the project, also after a scoped run.
  std::string address =
      upload_report(destination, json_report(without_pending(load_results(settings.reports_dir))));
  observer.note("The dashboard shows the report at " + address);
  return address;
}

/// Runs the reporters that act outside the reports folder. Returns the dashboard's address, if it got a
/// report.
std::string publish(Invocation& invocation, const Settings& settings, const Results& results) {
  if (settings.has_reporter("github")) tell_github(invocation, results);
  return settings.has_reporter("dashboard") ? tell_dashboard(invocation.observer(), settings, results) : "";
}

} // namespace

void check_publishing(const Settings& settings, const Path& source_root) {
  if (settings.has_reporter("dashboard") && !settings.scope.shard)
    dashboard_destination(settings.dashboard, source_root);
}

TerminalOptions terminal_options(const Invocation& invocation, const Settings& settings) {
  return {.style = invocation.style(),
          .quiet = invocation.quiet(),
          .verbose = invocation.verbose(),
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
