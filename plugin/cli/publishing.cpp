#include "plugin/cli/publishing.hpp"

#include "adapters/dashboard/upload.hpp"
#include "engine/report/github_report.hpp"
#include "engine/report/json_report.hpp"
#include "engine/support/environment.hpp"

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

std::string tell_dashboard(Observer& observer, const Settings& settings, const Results& results) {
  if (results.shard) {
    observer.note("A shard is not uploaded to the dashboard; the merged report is.");
    return {};
  }
  const DashboardDestination destination = dashboard_destination(settings.dashboard, results.source_root);
  observer.begin("Uploading to the dashboard", 0);
  // Unlike `results`, the stored ones hold all that is known of the project, also after a scoped run.
  std::string address = upload_report(destination, read_file(stored_results_file(settings.reports_dir)));
  observer.note("The dashboard shows the report at " + address);
  return address;
}

} // namespace

void check_publishing(const Settings& settings, const Path& source_root) {
  if (settings.has_reporter("dashboard") && !settings.scope.shard)
    dashboard_destination(settings.dashboard, source_root);
}

std::string publish(Invocation& invocation, const Settings& settings, const Results& results) {
  if (settings.has_reporter("github")) tell_github(invocation, results);
  return settings.has_reporter("dashboard") ? tell_dashboard(invocation.observer(), settings, results) : "";
}

} // namespace cmutate
