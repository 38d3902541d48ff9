#include "engine/os/linux/folder_lock.hpp"
#include "engine/report/reporters.hpp"
#include "engine/store/result_store.hpp"
#include "engine/store/run_log.hpp"
#include "plugin/cli/results_output.hpp"

namespace cmutate {
namespace {

int report_action(Invocation& invocation) {
  const Settings settings = invocation.reports_settings();
  const FolderLock lock(settings.reports_dir, settings.wait, invocation.observer());
  Results results = load_results(settings.reports_dir);
  if (!settings.compare_to.empty())
    mark_what_is_new(results, load_records(settings.compare_to, settings.reports_dir));
  const std::vector<LoggedRun> trend = stored_trend(settings.reports_dir, invocation.observer());
  print_results(invocation, settings, results,
                write_reports(results, settings.reporters, settings.reports_dir, trend), 0);
  return 0;
}

} // namespace

CliCommand report_command() {
  return {.name = "report",
          .summary = "Write the reports again from the stored results",
          .option_groups = {project_options(),
                            run_options({"--reporters", "--compare-to", "--show-disabled", "--suggest-tests",
                                         "--dashboard-version", "--dashboard-module", "--wait"})},
          .action = report_action,
          .examples = {"cmutate report --reporters github,sarif", "cmutate report --compare-to previous"}};
}

} // namespace cmutate
